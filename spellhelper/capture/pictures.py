"""Picture files as people have them, turned into upright sRGB pixels."""

from __future__ import annotations

import io
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from spellhelper.errors import InputError, LimitError, Message, SetupError
from spellhelper.geometry import Pixels
from spellhelper.system import pip_command

MAX_PIXELS = 64_000_000
"""Nearly two 8K screens."""

_PNG = b"\x89PNG\r\n\x1a\n"
_MAX_PREAMBLE = 4096
_HEIC = re.compile(rb"....ftyp(hei[cxms]|hev[cxms]|m[is]f1)", re.DOTALL)
_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|II\*\x00|MM\x00\*|\x00...ftyp(avi[fs]|hei|hev|m[is]f1)"
    rb"|GIF8[79]a.{0,12}[\x00-\x08]|BM.{8}..\x00\x00[\x0c\x28\x34\x38\x40\x6c\x7c]\x00\x00\x00",
    re.DOTALL,
)
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_ORIENTATION_TAG = 0x0112
_LIGHT = 170
_LEAST_DARK_SHARE = 0.01
"""Dark letters on light tiles take up more of a picture than this."""
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, RuntimeError, struct.error)


def is_picture(data: bytes) -> bool:
    """Whether a file's content starts like a picture's, even one that cannot be decoded."""
    return _SIGNATURE.match(_without_preamble(data)) is not None


def decode_picture(data: bytes, name: str) -> Pixels:
    """Decode a picture file's content. `name` stands for the file in messages.

    Raises InputError for what is not a whole picture, and LimitError past `MAX_PIXELS`.
    """
    if not data:
        raise InputError(f"{name} is empty: save the screenshot again.")
    data = _without_preamble(data)
    if not is_picture(data):
        raise InputError(f"{name} is not a picture: give a PNG, JPEG or WebP screenshot.")
    with _explained_failures(name):
        return _pixels(_open(data, name))


def image_pixels(image: Image.Image, name: str = "The picture") -> Pixels:
    """A Pillow image's pixels, exactly as `decode_picture` gives those of its file."""
    with _explained_failures(name):
        return _pixels(image)


def _pixels(image: Image.Image) -> Pixels:
    if image.width * image.height > MAX_PIXELS:
        raise Image.DecompressionBombError
    image.load()
    return np.asarray(_in_srgb(_upright(image)))


@contextmanager
def _explained_failures(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow remarks on odd metadata and on large sizes.
            yield
    except Image.DecompressionBombError:
        raise LimitError(
            f"{name} has more than {MAX_PIXELS // 10**6} million pixels: crop it to the board."
        ) from None
    except _DAMAGE:
        raise InputError(
            f"{name}: the image is incomplete or damaged; save or copy it again."
        ) from None


def _without_preamble(data: bytes) -> bytes:
    """Drop the text that some phones print ahead of a PNG."""
    if _SIGNATURE.match(data):
        return data
    return data[max(data.find(_PNG, 0, _MAX_PREAMBLE), 0) :]


def _open(data: bytes, name: str) -> Image.Image:
    if not _HEIC.match(data) or b"avif" in data[:32]:
        for kind in _FORMATS:  # One at a time, since the rarer ones load every Pillow plugin.
            try:
                return Image.open(io.BytesIO(data), formats=[kind])
            except (UnidentifiedImageError, KeyError):
                continue
        raise UnidentifiedImageError
    try:
        import pillow_heif
    except ImportError:
        install = pip_command("pillow-heif")
        raise SetupError(
            Message("heic", f"{name} is a HEIC picture", f"save it as PNG, or run: {install}")
        ) from None
    pillow_heif.register_heif_opener()
    return Image.open(io.BytesIO(data), formats=["HEIF"])


def _upright(image: Image.Image) -> Image.Image:
    try:
        if image.getexif().get(_ORIENTATION_TAG, 1) != 1:
            return ImageOps.exif_transpose(image)
    except (*_DAMAGE, TypeError):
        pass  # Damaged metadata does not spoil the pixels.
    return image


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image).clip(0, 65535) >> 8).astype(np.uint8))
    alpha = None
    if image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        alpha = image.getchannel("A")
    image = image if image.mode == "RGB" else image.convert("RGB")
    if profile and not _is_srgb(profile):
        image = _converted(image, profile)
    # An alpha of 0 throughout is a screen grab's unused fourth byte.
    if alpha is not None and alpha.getextrema() not in ((255, 255), (0, 0)):
        image = Image.composite(image, Image.new("RGB", image.size, _backdrop(image, alpha)), alpha)
    return image


def _backdrop(image: Image.Image, alpha: Image.Image) -> str:
    """White, unless all that is drawn on the transparent ground is light, and would vanish."""
    counts = image.convert("L").histogram(alpha.point(lambda opacity: 255 * (opacity > 127)))
    return "white" if sum(counts[:_LIGHT]) > _LEAST_DARK_SHARE * sum(counts) else "black"


def _is_srgb(profile: bytes) -> bool:
    names = profile.replace(b"\0", b"")
    return b"sRGB" in names and b"P3" not in names


def _converted(image: Image.Image, profile: bytes) -> Image.Image:
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        return ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB")) or image
    except (ImageCms.PyCMSError, OSError):
        return image  # A damaged profile, or one for grey or for print: the pixels will do.
