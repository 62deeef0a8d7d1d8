"""Picture files as people have them, turned into upright sRGB pixels."""

from __future__ import annotations

import io
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps, JpegImagePlugin, UnidentifiedImageError

from spellhelper.errors import InputError, LimitError
from spellhelper.geometry import Pixels

MAX_PIXELS = 64_000_000
"""Nearly two 8K screens. A larger JPEG is decoded at a smaller scale."""
MAX_JPEG_PIXELS = 210_000_000
MAX_SIDE = 32_000

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")
_LINES_AHEAD = re.compile(rb"(?:\r?\n|[ -~][^\0\n]{0,400}\n){1,20}")
"""What adb prints before a screenshot, or `curl -F` before a file."""
_LIGHT = 170
_LEAST_DARK_SHARE = 0.01
"""Dark letters on light tiles take up more of a picture than this."""
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, RuntimeError, struct.error)


def is_picture(file: IO[bytes]) -> bool:
    """Whether Pillow knows a file for a picture. Its pixels are not decoded."""
    with suppress(InputError), _explained_failures(""):
        return _open(file) is not None
    return False


def picture_in(data: bytes, name: str) -> Pixels | None:
    """A file's pixels, or None if it is no picture. `name` stands for the file in messages.

    Raises InputError for a damaged picture, and LimitError for one past the limits.
    """
    with _explained_failures(name):
        image = _open(io.BytesIO(data))
        if image is None and (ahead := _LINES_AHEAD.match(data)):
            image = _open(io.BytesIO(data := data[ahead.end() :]))
        if image is None:
            return None
        try:
            return _pixels(image)
        except OSError:
            if image.format in ("JPEG", "MPO") and (pixels := _unended_jpeg(data)) is not None:
                return pixels
            raise


def decode_picture(data: bytes, name: str) -> Pixels:
    """As `picture_in`, for what has to be a picture."""
    if (pixels := picture_in(data, name)) is None:
        raise InputError(f"{name} is not a whole picture: give a PNG, JPEG or WebP screenshot.")
    return pixels


def given_pixels(picture: object) -> Pixels:
    """The pixels of an RGB array, or of a Pillow image just as of its file."""
    if isinstance(picture, Image.Image):
        with _explained_failures("The picture"):
            return _pixels(picture)
    with suppress(ValueError):  # Ragged lists.
        array = np.asarray(picture)
        if array.dtype == np.uint8 and array.shape[2:] == (3,) and array.size:
            return array
    raise InputError(
        f"This {type(picture).__name__} is not a picture: "
        "give a path, an image, or an array of height x width x 3 bytes of RGB."
    )


def _open(file: IO[bytes]) -> Image.Image | None:
    try:
        return Image.open(file, formats=_FORMATS)
    except Image.DecompressionBombError as too_large:  # Pillow's limit is below a phone's camera.
        file.seek(0)
        with suppress(SyntaxError):
            return JpegImagePlugin.JpegImageFile(file)
        raise too_large
    except UnidentifiedImageError:
        with suppress(ImportError, UnidentifiedImageError):
            import pillow_heif

            pillow_heif.register_heif_opener()
            return Image.open(file, formats=["HEIF"])
    return None


def _unended_jpeg(data: bytes) -> Pixels | None:
    """A JPEG that lacks only its end marker: what is put before the marker changes no pixel."""
    endings = (filler * 64 + b"\xff\xd9" for filler in (b"\x00", b"\xa5"))
    one, other = (_pixels(JpegImagePlugin.JpegImageFile(io.BytesIO(data + e))) for e in endings)
    return one if np.array_equal(one, other) else None


def _pixels(image: Image.Image) -> Pixels:
    if MAX_PIXELS < (area := image.width * image.height) <= MAX_JPEG_PIXELS:
        scale = 2 if area < 2 * MAX_PIXELS else 4
        image.draft(None, (image.width // scale, image.height // scale))
    if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
        raise Image.DecompressionBombError
    image.load()
    with suppress(*_DAMAGE, TypeError):  # Damaged metadata does not spoil the pixels.
        if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
            image = ImageOps.exif_transpose(image)
    return np.asarray(_in_srgb(image))


@contextmanager
def _explained_failures(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow remarks on odd metadata and on large sizes.
            yield
    except Image.DecompressionBombError:
        raise LimitError(
            f"{name} has over {MAX_PIXELS // 10**6} million pixels ({MAX_JPEG_PIXELS // 10**6} for "
            f"a JPEG) or over {MAX_SIDE:,} on a side: crop it to the board."
        ) from None
    except _DAMAGE:
        raise InputError(
            f"{name}: the image is incomplete or damaged; save or copy it again."
        ) from None


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image).clip(0, 65535) >> 8).astype(np.uint8))
    alpha = None
    if image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        alpha = image.getchannel("A")
    image = image if image.mode == "RGB" else image.convert("RGB")
    if profile:
        # A damaged profile, or one for grey or for print, is passed over: the pixels will do.
        with suppress(ImageCms.PyCMSError, OSError):
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            if "sRGB" not in ImageCms.getProfileDescription(source):
                srgb = ImageCms.createProfile("sRGB")
                image = ImageCms.profileToProfile(image, source, srgb) or image
    # An alpha of 0 throughout is a screen grab's unused fourth byte.
    if alpha is not None and alpha.getextrema() not in ((255, 255), (0, 0)):
        image = Image.composite(image, Image.new("RGB", image.size, _backdrop(image, alpha)), alpha)
    return image


def _backdrop(image: Image.Image, alpha: Image.Image) -> str:
    """White, unless all that is drawn on the transparent ground is light, and would vanish."""
    counts = image.convert("L").histogram(alpha.point(lambda opacity: 255 * (opacity > 127)))
    return "white" if sum(counts[:_LIGHT]) > _LEAST_DARK_SHARE * sum(counts) else "black"
