import io
import struct
import sys
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

from spellhelper.capture.pictures import decode_picture, given_pixels, is_picture
from spellhelper.errors import InputError, LimitError, SetupError
from spellhelper.sources import content_of, read_source

PIXELS = np.kron(
    np.array([[(250, 190, 60), (0, 0, 0), (90, 90, 90)], [(255,) * 3, (0, 160, 255), (9, 99, 9)]]),
    np.ones((16, 16, 1)),
).astype(np.uint8)
IMAGE = Image.fromarray(PIXELS)
NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8))
HEIC_HEADER = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic\0\0\x01\xfemeta"


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def middles(pixels):
    return pixels[8::16, 8::16].astype(int)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"])
def test_formats_are_known_by_content(kind):
    data = saved(IMAGE, kind)
    assert is_picture(io.BytesIO(data))
    assert abs(middles(decode_picture(data, "board.txt")) - middles(PIXELS)).max() < 12


@pytest.mark.parametrize("channels", ["grey", "rgb", "rgba"])
def test_sixteen_bits_a_channel(channels):
    wide = PIXELS.astype(np.uint16) * 257
    opaque = np.full(wide.shape[:2], 65535, np.uint16)
    stored, expected = {
        "grey": (wide[..., 0], PIXELS[..., [0, 0, 0]]),
        "rgb": (wide[..., ::-1], PIXELS),
        "rgba": (np.dstack([wide[..., ::-1], opaque]), PIXELS),
    }[channels]
    assert (decode_picture(cv2.imencode(".png", stored)[1].tobytes(), "x") == expected).all()


def test_transparent_parts_turn_white_unless_all_are():
    alpha = np.full(PIXELS.shape[:2], 255, np.uint8)
    alpha[:16] = 0
    pixels = decode_picture(saved(Image.fromarray(np.dstack([PIXELS, alpha]))), "x")
    assert (pixels[:16] == 255).all() and (pixels[16:] == PIXELS[16:]).all()
    unused = Image.fromarray(np.dstack([PIXELS, alpha * 0]))
    assert (decode_picture(saved(unused), "x") == PIXELS).all()


def test_exif_rotation_is_undone():
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(IMAGE.rotate(90, expand=True), "JPEG", exif=exif, quality=95)
    assert abs(middles(decode_picture(data, "x")) - middles(PIXELS)).max() < 8


def test_display_p3_becomes_srgb(shared):
    with Image.open(shared / "screenshots/classic/iphone-x.png") as phone:
        profile = phone.info["icc_profile"]
    source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
    wide = ImageCms.profileToProfile(IMAGE, ImageCms.createProfile("sRGB"), source)
    assert abs(middles(np.asarray(wide)) - middles(PIXELS)).max() > 40
    pixels = decode_picture(saved(wide, icc_profile=profile), "x")
    assert abs(middles(pixels) - middles(PIXELS)).max() < 12


def test_a_damaged_profile_is_ignored():
    assert (decode_picture(saved(IMAGE, icc_profile=b"nonsense"), "x") == PIXELS).all()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"[Warning] Multiple displays were found\n", b""),
        ('--x\r\nContent-Disposition: filename="é"\r\n\r\n'.encode(), b"\r\n--x--\r\n"),
    ],
    ids=["adb", "form"],
)
def test_lines_ahead_of_a_picture_are_skipped(kind, before, after):
    data = saved(IMAGE, kind)
    assert (content_of("x", before + data + after) == content_of("x", data)).all()


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_may_lack_its_end_marker_but_no_more(progressive):
    data = saved(NOISE, "JPEG", progressive=progressive)
    assert (decode_picture(data[:-2], "x") == decode_picture(data, "x")).all()
    for lost in 200, len(data) // 2:
        with pytest.raises(InputError, match="image is incomplete"):
            decode_picture(data[:-lost], "x")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_half_a_file_is_incomplete(kind):
    data = saved(NOISE, kind)
    with pytest.raises(InputError, match="image is incomplete"):
        decode_picture(data[: len(data) // 2], "x")


@pytest.mark.parametrize("size", [(9_000, 9_000), (100_000, 100_000), (1, 60_000_000)])
def test_too_many_pixels_are_refused_from_the_header(size):
    data = saved(IMAGE)
    header = b"IHDR" + struct.pack(">II", *size) + data[24:29]
    with pytest.raises(LimitError, match="64 million pixels"):
        decode_picture(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:], "x")


def grey_jpeg(width, height):
    """Each block of flat grey takes six bits, so the scan is three bytes over and over."""
    head, _ = saved(Image.new("L", (32, 8), 128), "JPEG").rsplit(b"\x28\xa2\x8a", 1)
    head = head.replace(struct.pack(">HH", 8, 32), struct.pack(">HH", height, width))
    return head + b"\x28\xa2\x8a" * (width * height // 256 + 1) + b"\xff\xd9"


@pytest.mark.parametrize(("width", "height", "scale"), [(9248, 6936, 2), (16320, 12240, 4)])
def test_a_phones_photograph_is_decoded_at_a_smaller_scale(width, height, scale):
    pixels = decode_picture(grey_jpeg(width, height), "x")
    assert pixels.shape == (height // scale, width // scale, 3) and pixels[-1, -1, 0] == 128


def test_a_jpeg_past_its_own_limit_is_refused():
    with pytest.raises(LimitError, match="210 for a JPEG"):
        decode_picture(grey_jpeg(16000, 16000), "x")


def test_opencv_out_of_memory_is_a_memory_error(monkeypatch):
    def allocate_too_much(*_, **__):
        cv2.resize(PIXELS, (2**24, 2**24))

    monkeypatch.setattr("spellhelper.vision.reader.Reader.read", allocate_too_much)
    with pytest.raises(MemoryError):
        read_source("x", PIXELS)


def test_heic_without_its_extra_says_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(SetupError, match=r"save it as PNG.*-m pip install.* pillow-heif") as caught:
        read_source("x", content_of("x", HEIC_HEADER))
    assert sys.executable in str(caught.value)


def test_heic_with_its_extra():
    pytest.importorskip("pillow_heif").register_heif_opener()
    pixels = decode_picture(saved(IMAGE, "HEIF", quality=95), "x")
    assert abs(middles(pixels) - middles(PIXELS)).max() < 12


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    ["BMWAXES\nTOWERSA\nLETTERS", "GIF89aBC\nDEFG\n", "II*A\nBCD", "MM*A\nBCD", "RIFF\nWEBP"],
)
def test_text_boards_are_not_pictures(text, encoding):
    assert content_of("x", text.encode(encoding)) == text.encode(encoding)


@given(st.sampled_from(["PNG", "JPEG", "WEBP", "GIF", "BMP"]), st.integers(0, 90), st.binary())
def test_damage_gives_pixels_or_a_plain_error(kind, place, noise):
    data = saved(IMAGE, kind)
    try:
        pixels = decode_picture(data[:place] + noise + data[place + len(noise) :], "x")
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert pixels.dtype == np.uint8 and pixels.shape[2] == 3


@pytest.mark.parametrize(("ink", "ground"), [(255, 0), (0, 255)])
def test_letters_on_a_transparent_ground_stand_out(ink, ground):
    image = Image.new("RGBA", (20, 20), (ink, ink, ink, 0))
    image.paste((ink, ink, ink, 255), (5, 5, 10, 15))
    pixels = decode_picture(saved(image), "x")
    assert (pixels[0, 0, 0], pixels[8, 8, 0]) == (ground, ink)


@pytest.mark.parametrize("mode", ["I;16", "P", "LA", "1"])
def test_a_pillow_image_gives_the_pixels_of_its_file(mode):
    deep = Image.fromarray(np.asarray(IMAGE.convert("L")).astype(np.uint16) * 257)
    data = saved(deep if mode == "I;16" else IMAGE.convert(mode))
    assert (given_pixels(Image.open(io.BytesIO(data))) == decode_picture(data, "x")).all()
