"""What a capture, or a camera and the straightening after it, does to a scene."""

import math

import cv2
import numpy as np

from scripts.training.brush import random_colour
from scripts.training.scenes.canvas import COLUMNS, EVERYWHERE, PITCH, ROWS, Area, Canvas, fill
from spellhelper.geometry import Pixels
from spellhelper.vision.patches import Floats
from spellhelper.vision.scene import DETAIL

_SIZE = COLUMNS * DETAIL, ROWS * DETAIL
_XS, _YS = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in _SIZE))

_GRAIN = np.random.default_rng(0).standard_normal((2 * _SIZE[1], _SIZE[0], 3), np.float32)


def surround(canvas: Canvas, window: Area, *, photographed: bool) -> None:
    """Past the game's window there is a desktop, a bezel and a desk, or the picture's end."""
    rng = canvas.rng
    if canvas.chance(0.15 if photographed else 0.65):
        canvas.shown = canvas.shown.meet(window)
        return
    game, ground = canvas.pixels, rng.choice([random_colour(rng), (255, 255, 255), (0, 0, 0)])
    canvas.pixels = canvas.mottled(ground, rng.choice([0, 0, 12, 50]), grey=photographed)
    if canvas.chance(0.2 if photographed else 0.7):
        canvas.furnish(EVERYWHERE, ground)
    if canvas.chance(0.15):  # Another game beside it.
        apart = window.right - window.left + rng.uniform(0.2, 1.5)
        draw_twin(canvas, game, rng.choice([-1, 1]) * rng.choice([apart, math.ceil(apart)]))
    if canvas.chance(0.75 if photographed else 0.1):
        fill(canvas.pixels, window.padded(rng.uniform(0.15, 1.3)), canvas.near((22, 22, 22), 20))
    canvas.pixels[window.pixels] = game[window.pixels]


def draw_twin(canvas: Canvas, game: Pixels, shift: float) -> None:
    """The same game again. Where it shares the lattice, its tiles are as good as the board's."""

    def moved(image: Pixels, step: int) -> Pixels:
        place = np.array([[1, 0, round(shift * step)], [0, 1, 0]], float)
        return np.asarray(cv2.warpAffine(image, place, image.shape[1::-1], None, cv2.INTER_NEAREST))

    canvas.pixels = moved(game, PITCH)
    if abs(shift - round(shift)) < 0.25:
        canvas.strays |= moved(canvas.lettered.astype(np.uint8), 1) > 0
        canvas.unlabelled |= moved((canvas.lettered | canvas.blank).astype(np.uint8), 1) > 0


def worn(canvas: Canvas, *, photographed: bool) -> tuple[Pixels, Pixels]:
    """The scene at the network's scale, on a lattice that is a little off, and where it shows."""
    rng, zoom = canvas.rng, PITCH // DETAIL
    slack = 0.055 if photographed else rng.choice([0.01, 0.025])
    slack *= 1.6 if canvas.lettered.sum() < 12 else 1
    xs, ys = (
        axis + DETAIL * slack * (rng.gauss(0, 1) + _field(canvas, 2 + photographed, 1))
        for axis in (_XS, _YS)
    )
    shown = np.zeros_like(canvas.strokes)
    fill(shown, canvas.shown.meet(EVERYWHERE), 1)
    seen = cv2.remap(shown, zoom * xs, zoom * ys, cv2.INTER_NEAREST, None, cv2.BORDER_REPLICATE)
    # Only what shows is sampled, or its outer pixels would give away what lies past them.
    left, top, width, height = cv2.boundingRect(shown)
    picture = canvas.pixels[top : top + height, left : left + width]
    places = zoom * xs + 0.5 - left, zoom * ys + 0.5 - top
    small = cv2.remap(picture, *places, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    if not photographed and canvas.chance(0.5):
        return np.asarray(small), np.asarray(seen)
    light: Floats = small.astype(np.float32)
    if photographed:
        light = _lit(canvas, light)
    elif canvas.chance(0.25):  # HDR capture, or a night tint.
        gains = rng.choice([[rng.uniform(1.1, 1.45)] * 3, [1, rng.uniform(0.85, 1), 0.7]])
        light = np.minimum(light * np.array(gains, np.float32), 255)
    if photographed or canvas.chance(0.7):
        light = np.asarray(cv2.GaussianBlur(light, (3, 3), rng.uniform(0.2, 0.55)))
        start = rng.randrange(len(light))
        light += _GRAIN[start : start + len(light)] * rng.uniform(0, 1.5)
    pixels = np.asarray(cv2.convertScaleAbs(light))
    if canvas.chance(0.3):  # JPEG and video keep colour more coarsely than brightness.
        planes = cv2.cvtColor(pixels, cv2.COLOR_RGB2YCrCb)
        planes[..., 1:] = cv2.GaussianBlur(planes, (3, 3), rng.uniform(0.4, 0.8))[..., 1:]
        pixels = np.asarray(cv2.cvtColor(planes, cv2.COLOR_YCrCb2RGB))
    return np.asarray(pixels, np.uint8), np.asarray(seen)


def _field(canvas: Canvas, knots: int, depth: float) -> Floats:
    """Smooth noise over the picture."""
    values = depth * canvas.noise.standard_normal((knots + knots // 2, knots), np.float32)
    return np.asarray(cv2.resize(values, _SIZE, interpolation=cv2.INTER_CUBIC))


def _lit(canvas: Canvas, light: Floats) -> Floats:
    """Uneven light, glare, a shadow and moiré, as far as straightening leaves them."""
    rng, depth = canvas.rng, canvas.rng.random()
    gain = rng.uniform(0.7, 1) * (1 + _field(canvas, 2, 0.1 * depth))
    veil = rng.uniform(0, 30) + _field(canvas, 3, 9 * depth)
    x, y = rng.uniform(0, _SIZE[0]), rng.uniform(0, _SIZE[1])
    spot = ((_XS - x) ** 2 + (_YS - y) ** 2) / (DETAIL * rng.uniform(1.5, 6)) ** 2
    if canvas.chance(0.35):
        veil += rng.uniform(10, 60) * np.exp(-spot)
    elif canvas.chance(0.2):
        gain *= 1 - rng.uniform(0.1, 0.4) / (
            1 + np.exp(((spot - 1) * rng.uniform(2, 8)).clip(max=9))
        )
    cast = 1 + canvas.noise.uniform(-0.08, 0.08, 3).astype(np.float32)
    gains = gain[..., None] * cast
    if canvas.chance(0.5):
        turn, period = rng.uniform(0, np.pi), DETAIL * 2 ** rng.uniform(-1.5, 1.3)
        phase = (_XS * float(np.cos(turn)) + _YS * float(np.sin(turn))) * (6.283 / period)
        apart = np.arange(3, dtype=np.float32) * rng.uniform(0, 2.1)
        gains *= 1 + rng.uniform(0, 0.07) * np.sin(
            (phase + _field(canvas, 2, 2))[..., None] + apart
        )
    return np.asarray(light * gains * (1 - veil[..., None] / 400) + veil[..., None], np.float32)
