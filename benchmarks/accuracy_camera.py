"""A phone's camera, simulated: pose, a bent page, a screen's pixels, light, lens and sensor."""

from __future__ import annotations

import random

import cv2
import numpy as np
from PIL import Image

from benchmarks import wear
from spellhelper.geometry import Box, project

MOST_SLANT = 30
"""Degrees off axis."""
_LEAST_PITCH = 34
"""In the photograph's pixels: a player frames the board so that its letters can be seen."""


def photograph(
    rng: random.Random,
    subject: Image.Image,
    board: Box,
    pitch: float,
    *,
    paper: bool = False,
    size: tuple[int, int] = (1200, 1600),
) -> tuple[Image.Image, tuple[str, ...]]:
    """A photograph of a screen or a page that shows all of `board`, and tags for its conditions."""
    noise = np.random.default_rng(rng.getrandbits(32))
    slant = rng.uniform(0, MOST_SLANT)
    roll = rng.choice([rng.gauss(0, 6), rng.gauss(0, 6), rng.uniform(-45, 45)])
    turns = rng.choice([0, 0, 0, 1, 2, 3])
    if (board.width > board.height) != (turns % 2 == 1):
        size = size[::-1]
    matrix = _pose(rng, board, pitch, size, np.radians(slant), np.radians(roll + 90 * turns))
    xs, ys = np.meshgrid(*(np.arange(0, side, 4) + 2.0 for side in size))
    where = project(np.linalg.inv(matrix), np.dstack([xs, ys]))
    if paper:
        where += _bend(rng, where, board, pitch)
    x, y = (cv2.resize(axis.astype(np.float32), size) for axis in np.moveaxis(where, -1, 0))
    zoom = float(1 / np.hypot(*np.gradient(where[..., 0], 4)).mean())
    source = np.asarray(wear.blurred(subject, max(0.4 / zoom - 0.3, 0)))
    seen = cv2.remap(source, x - 0.5, y - 0.5, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    light: np.ndarray = seen.astype(np.float32)
    moire = not paper and rng.random() < 0.6
    if moire:
        light *= _moire(rng, x * zoom, y * zoom)
    outside = np.maximum(np.maximum(-x, x - subject.width), np.maximum(-y, y - subject.height))
    light[outside > 0] = rng.uniform(8, 40)
    desk = outside > (0 if paper else pitch * rng.uniform(0.2, 1.2))
    light[desk] = _desk(rng, noise, size)[desk]
    light, lighting = _lit(rng, noise, light, paper)
    light = cv2.GaussianBlur(light, (0, 0), rng.uniform(0.5, 1.3) * (max(size) / 1600) ** 0.5)
    light = light + noise.standard_normal((*light.shape[:2], 1), np.float32) * rng.uniform(1, 5)
    image = wear.as_jpeg(Image.fromarray(light.clip(0, 255).astype(np.uint8)), rng.randint(70, 92))
    tags = (f"slant {slant // 10 * 10:.0f}+", f"turned {90 * turns}", *lighting, *["moiré"] * moire)
    return image, tags


def _pose(
    rng: random.Random, board: Box, pitch: float, size: tuple[int, int], slant: float, roll: float
) -> np.ndarray:
    """A pinhole camera's view of the subject, with the board somewhere wholly in the frame."""
    heading = rng.uniform(0, 2 * np.pi)
    tip = cv2.Rodrigues(slant * np.array([np.cos(heading), np.sin(heading), 0]))[0]
    rotation = cv2.Rodrigues(np.array([0, 0, roll]))[0] @ tip
    focal, safe = 0.8 * max(size), board.grown(round(0.3 * pitch))
    lens = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]])
    middle = np.array([board.left + board.width / 2, board.top + board.height / 2])
    corners = np.array([(x, y) for x in (safe.left, safe.right) for y in (safe.top, safe.bottom)])
    nearest = focal * max(board[2:]) / max(size)
    distance = min(nearest * rng.uniform(1, 2), max(nearest, focal * pitch / _LEAST_PITCH))
    aside = np.array([rng.uniform(-0.1, 0.1), rng.uniform(-0.1, 0.1), 1])
    while True:
        shift = distance * aside - rotation[:, :2] @ middle
        matrix = lens @ np.column_stack([rotation[:, :2], shift])
        shown = project(matrix, corners)
        if (shown > 0).all() and (shown < size).all():
            return np.asarray(matrix)
        distance, aside = distance * 1.03, aside * (0.9, 0.9, 1)


def _bend(rng: random.Random, where: np.ndarray, board: Box, pitch: float) -> np.ndarray:
    """A page's curl: a wave along one side, which lifts the rows by up to a third of a cell."""
    along = rng.randrange(2)
    phase = where[..., along] / board[2 + along] * rng.uniform(2, 5) + rng.uniform(0, 7)
    return np.dstack([np.sin(phase) * pitch * rng.uniform(-1, 1) / 3 for _ in range(2)])


def _moire(rng: random.Random, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Curved bands where the screen's pixels beat with the sensor's, a little apart by colour."""
    angle, period = rng.uniform(0, np.pi), np.exp(rng.uniform(np.log(4), np.log(90)))
    phase = (x * float(np.cos(angle)) + y * float(np.sin(angle))) / float(period)
    phase += ((x - x.mean()) ** 2 + (y - y.mean()) ** 2) * float(rng.uniform(-3e-4, 3e-4) / period)
    apart, depth = rng.uniform(0, 2.1), rng.uniform(0.02, 0.09)
    return np.dstack([1 - depth * (1 + np.sin(6.283 * phase + n * apart)) for n in range(3)])


def _desk(rng: random.Random, noise: np.random.Generator, size: tuple[int, int]) -> np.ndarray:
    grain = noise.standard_normal((rng.randint(6, 200), rng.randint(6, 40), 1), np.float32)
    colour = np.float32(rng.uniform(30, 190)) * np.array([1, 0.9, rng.uniform(0.6, 1)], np.float32)
    return np.asarray(cv2.resize(colour * (1 + 0.12 * grain), size, interpolation=cv2.INTER_CUBIC))


def _lit(
    rng: random.Random, noise: np.random.Generator, light: np.ndarray, paper: bool
) -> tuple[np.ndarray, tuple[str, ...]]:
    """Exposure, a colour cast, a fall of light, dark corners, and glare or a shadow."""
    x, y = np.meshgrid(*[np.linspace(-1, 1, 64)] * 2)
    gain = rng.uniform(0.55, 1.0) * (1 + rng.uniform(-0.2, 0.2) * x + rng.uniform(-0.2, 0.2) * y)
    gain *= 1 - rng.uniform(0, 0.15) * (x * x + y * y)
    veil, spoilt = np.full_like(x, rng.uniform(0, 25)), rng.random() < 0.35
    spot = (x - rng.uniform(-0.7, 0.7)) ** 2 + (y - rng.uniform(-0.7, 0.7)) ** 2
    if spoilt and paper:
        gain *= 1 - rng.uniform(0.2, 0.5) / (1 + np.exp((spot - 0.3) * 25))
    elif spoilt:
        veil += rng.uniform(15, 60) * np.exp(-spot / rng.uniform(0.05, 0.4))
    cast = 1 + noise.uniform(-0.09, 0.09, 3)
    gains, veils = (
        cv2.resize((field[..., None] * cast).astype(np.float32), light.shape[1::-1])
        for field in (gain * (1 - veil / 400), veil)
    )
    return light * gains + veils, ("shadow" if paper else "glare",) * spoilt
