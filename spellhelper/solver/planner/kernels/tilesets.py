"""Sets of tiles as 256 bits. A position is just the set of tiles that are left.

A tile is known by where it starts: `column * SIDE + level`, with level 0 at the bottom. Tiles
keep their column and their order, so a tile's level is the number of tiles left below it.
"""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from spellhelper.solver.jit import helper, popcount
from spellhelper.solver.planner.kernels.structs import Floats, Ints

SIDE = 16
TILES = SIDE * SIDE
FULL_COLUMN = (1 << SIDE) - 1
PARTS = 4
BYTES = TILES // 8

TileSet: TypeAlias = tuple[int, int, int, int]
"""Four signed 64-bit parts, of four columns each."""

NO_TILES = (0, 0, 0, 0)

_MIXER = 0x2545F4914F6CDD1D


def tile_set(tiles: Iterable[int]) -> TileSet:
    """The set of some tiles, for use from Python."""
    bits = sum(1 << tile for tile in set(tiles))
    return tuple(np.frombuffer(bits.to_bytes(BYTES, "little"), "<i8").tolist())


def members(tiles: TileSet) -> list[int]:
    """The tiles of a set, for use from Python."""
    bits = np.unpackbits(np.array(tiles, "<i8").view(np.uint8), bitorder="little")
    return list(np.flatnonzero(bits).tolist())


def count_of(tiles: TileSet) -> int:
    """The size of a set, for use from Python."""
    return sum((part % 2**64).bit_count() for part in tiles)


def sum_table(by_tile: ArrayLike) -> Floats:
    """The table with which `weigh` adds up one number for each tile, eight tiles at a time."""
    bits = np.arange(256) >> np.arange(8)[:, None] & 1
    table: Floats = np.einsum("bt,tv->bv", np.reshape(by_tile, (BYTES, 8)).astype(float), bits)
    return table


@helper
def load(parts: Ints) -> TileSet:
    return parts[0], parts[1], parts[2], parts[3]


@helper
def store(parts: Ints, tiles: TileSet) -> None:
    parts[0], parts[1], parts[2], parts[3] = tiles


@helper
def union(a: TileSet, b: TileSet) -> TileSet:
    return a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]


@helper
def common(a: TileSet, b: TileSet) -> TileSet:
    return a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]


@helper
def without(a: TileSet, b: TileSet) -> TileSet:
    return a[0] & ~b[0], a[1] & ~b[1], a[2] & ~b[2], a[3] & ~b[3]


@helper
def is_empty(tiles: TileSet) -> bool:
    return tiles[0] | tiles[1] | tiles[2] | tiles[3] == 0


@helper
def size(tiles: TileSet) -> int:
    return popcount(tiles[0]) + popcount(tiles[1]) + popcount(tiles[2]) + popcount(tiles[3])


@helper
def in_column(tiles: TileSet, column: int) -> int:
    """One column of a set, as a bit for each starting level."""
    low, high = (tiles[0], tiles[1]) if column < 8 else (tiles[2], tiles[3])
    return (high if column & 4 else low) >> (column & 3) * SIDE & FULL_COLUMN


@helper
def level_of(tile: int, left: TileSet) -> int:
    """Where a tile rests once the tiles have fallen."""
    return popcount(in_column(left, tile // SIDE) & (1 << tile % SIDE) - 1)


@helper
def weigh(table: Floats, tiles: TileSet) -> float:
    """The sum over a set of the numbers that `sum_table` was given."""
    low = high = 0.0
    for byte in range(8):
        shift = 8 * byte
        low += table[byte, tiles[0] >> shift & 255] + table[byte + 8, tiles[1] >> shift & 255]
        high += (
            table[byte + 16, tiles[2] >> shift & 255] + table[byte + 24, tiles[3] >> shift & 255]
        )
    return low + high


@helper
def mix(key: int, more: int) -> int:
    """Stir a number into a 64-bit hash."""
    key = (key ^ more) * _MIXER
    return key ^ (key >> 32 & 0xFFFFFFFF)


@helper
def fingerprint(tiles: TileSet) -> int:
    return mix(mix(mix(mix(tiles[0], _MIXER), tiles[1]), tiles[2]), tiles[3])
