"""Takes out the stripes that a camera sees on a screen, and leaves faint marks such as stars.

Within a few cells, stripes are a sharp peak of the spectrum, which is much the same all over the
board. A mark's spectrum is broad, and its own.
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from spellhelper.geometry import Box, Pixels, Points, crop
from spellhelper.vision.patches import Flags, Floats

_HOP = 48
_BLOCK = 2 * _HOP
_TAPER = np.sin(np.pi * (np.arange(_BLOCK, dtype=np.float32) + 0.5) / _BLOCK)
_WINDOW = np.outer(_TAPER, _TAPER)
_SAMPLES = 12
_MARGIN = 2
"""In cells: how far round the letters the picture is cleaned."""
_SHRINK = 4
_DIM = 40
"""Added to colours before they are compared, so that noise in the dark counts for little."""
_DEEPEST = 0.17
"""What differs from its ground by a greater share than this is ink or an edge."""
_GROUND_EDGE = 40
"""Beside a greater step in the ground, as at a tile's rim, the ground is not known."""
_FAINTEST = 0.012
"""Stripes that change the light by a smaller share than this do no harm."""
_SIDE_LOBE, _BAND = 0.15, 0.4
"""Shares of a spectrum's peak: what belongs to it in one block, and all over the board."""
_LEAST_SEEN = 0.4


def without_moire(flat: Pixels, middles: Points, pitch: float) -> Pixels:
    """A flattened picture without stripes on and around the cells that have these middles."""
    band = _band(flat, middles, pitch)
    if not band.any():
        return flat
    around = Box(*cv2.boundingRect(middles.astype(np.int32))).grown(round(_MARGIN * pitch))
    cleaned = flat.copy()
    part, box = crop(cleaned, around)
    ripple, plain = _ripple(part, pitch)
    # Only the band's rows and columns of each spectrum are worked out.
    rows, columns = np.flatnonzero(band.any(axis=1)), np.flatnonzero(band.any(axis=0))
    down, across = _waves(rows), _waves(columns).T
    blocks = _blocks(np.moveaxis(ripple, -1, 0))
    spectra = down @ (blocks @ across.copy().view(np.float32)).view(np.complex64)
    spectra /= (_blocks(plain) @ _TAPER @ _TAPER / _WINDOW.sum()).clip(_LEAST_SEEN)[..., None, None]
    depths = abs(spectra).max(axis=0) * band[np.ix_(rows, columns)]
    spectra *= depths > _SIDE_LOBE * depths.max(axis=(2, 3), keepdims=True)
    spectra *= np.where(columns, 2, 1).astype(np.float32) / _BLOCK**2  # For the mirrored half.
    stripes = (down.conj().T @ spectra).view(np.float32) @ across.copy().view(np.float32).T
    depth = cv2.merge(list(_joined(stripes)[:, : box.height, : box.width]))
    part[:] = cv2.subtract(part, depth * (part + np.float32(_DIM)), dtype=cv2.CV_8U)
    return cleaned


def _band(flat: Pixels, middles: Points, pitch: float) -> Flags:
    """The frequencies of the stripes, if there are any, from blocks about some of the cells."""
    some = middles[np.linspace(0, len(middles) - 1, _SAMPLES).astype(int)].tolist()
    blocks = np.vstack([cv2.getRectSubPix(flat, (_BLOCK, _BLOCK), middle) for middle in some])
    ripples = _ripple(blocks.astype(np.uint8), pitch)[0].reshape(_SAMPLES, _BLOCK, _BLOCK, 3)
    ripples -= ripples.mean(axis=0)  # What all cells share, such as the lines between them.
    spectra = np.fft.rfft2(np.moveaxis(ripples, -1, 0) * _WINDOW)
    depths = np.median(abs(spectra).max(axis=0), axis=0) * (2 / _WINDOW.sum())
    if depths.max() < _FAINTEST:
        return np.zeros(depths.shape, bool)
    peaks = np.fft.fftshift(depths > _BAND * depths.max(), axes=0).astype(np.uint8)
    band = np.fft.ifftshift(cv2.dilate(peaks, np.ones((3, 3), np.uint8)), axes=0) > 0
    band[0, 0] = False
    return band


def _ripple(picture: Pixels, pitch: float) -> tuple[Floats, Floats]:
    """The share by which each plain pixel differs from its ground, and 1 where it is plain."""
    small = cv2.resize(picture, None, None, 1 / _SHRINK, 1 / _SHRINK, cv2.INTER_AREA)
    small = cv2.medianBlur(small, int(pitch / _SHRINK / 2) * 2 + 1)
    ground = cv2.resize(small, picture.shape[1::-1])
    ripple = cv2.subtract(picture, ground, dtype=cv2.CV_32F) / (ground + np.float32(_DIM))
    limit = np.full(3, _DEEPEST)
    plain = cv2.erode(cv2.inRange(ripple, -limit, limit), np.ones((3, 3), np.uint8))
    steps = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    level = cv2.inRange(steps, np.zeros(3), np.full(3, _GROUND_EDGE, float))
    plain = cv2.min(plain, cv2.resize(level, picture.shape[1::-1], interpolation=cv2.INTER_NEAREST))
    return np.asarray(cv2.copyTo(ripple, plain), np.float32), plain / np.float32(255)


def _waves(frequencies: np.ndarray) -> np.ndarray:
    """Some rows of the Fourier transform of a block, with its taper."""
    angles = np.outer(frequencies, np.arange(_BLOCK)) * (-2 * np.pi / _BLOCK)
    return np.asarray(np.exp(1j * angles) * _TAPER, np.complex64)


def _blocks(planes: Floats) -> Floats:
    """Blocks that overlap by half, over the last two axes."""
    margins = [(_HOP, _HOP + -length % _HOP) for length in planes.shape[-2:]]
    padded = np.ascontiguousarray(np.pad(planes, [(0, 0)] * (planes.ndim - 2) + margins))
    return sliding_window_view(padded, (_BLOCK, _BLOCK), (-2, -1))[..., ::_HOP, ::_HOP, :, :]


def _joined(blocks: Floats) -> Floats:
    """The sum of blocks where they overlap."""
    rows = blocks[:, :-1, :, _HOP:] + blocks[:, 1:, :, :_HOP]
    squares = rows[:, :, :-1, :, _HOP:] + rows[:, :, 1:, :, :_HOP]
    return np.asarray(squares.swapaxes(2, 3).reshape(len(blocks), squares.shape[1] * _HOP, -1))
