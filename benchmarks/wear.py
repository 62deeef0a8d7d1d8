"""What happens to a picture on its way to the reader: a pointer, scaling, blur and JPEG."""

import io

from PIL import Image, ImageDraw, ImageFilter

_ARROW = ((0, 0), (0, 16), (4, 12.5), (7, 19), (9.5, 18), (6.5, 11.5), (11.5, 11.5))
_HAND = (
    *((-1.5, 0), (1.5, 0), (1.5, 6), (10, 8), (10, 14)),
    *((8, 19), (0, 19), (-5.5, 11), (-4, 9), (-1.5, 11)),
)


def draw_pointer(
    image: Image.Image, x: float, y: float, height: float, *, dark: bool, hand: bool = False
) -> None:
    """Draw a mouse pointer with its tip at (x, y)."""
    unit = height / 19
    points = [(x + dx * unit, y + dy * unit) for dx, dy in (_HAND if hand else _ARROW)]
    fill, outline = ("black", "white") if dark else ("white", "black")
    draw = ImageDraw.Draw(image)
    draw.polygon(points, fill)
    draw.line([*points, points[0]], outline, max(1, round(unit)))


def scaled(
    image: Image.Image, factor: float, method: Image.Resampling = Image.Resampling.LANCZOS
) -> Image.Image:
    return image.resize((round(image.width * factor), round(image.height * factor)), method)


def blurred(image: Image.Image, radius: float) -> Image.Image:
    return image.filter(ImageFilter.GaussianBlur(radius))


def as_jpeg(image: Image.Image, quality: int) -> Image.Image:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return Image.open(file).convert("RGB")


def gained(image: Image.Image, red: float, green: float, blue: float) -> Image.Image:
    """Multiply each channel and clip it, as HDR capture and night tints do."""
    return image.point([min(255, round(v * g)) for g in (red, green, blue) for v in range(256)])
