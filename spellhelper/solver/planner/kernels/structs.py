"""Records that Python and the kernels share, declared as annotated classes.

A kernel takes a record as one pointer and finds its arrays at fixed offsets. That both runs and
compiles much faster than a tuple of arrays, each of which is passed as seven words.
"""

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Annotated, Any, Self, TypeAlias, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Bytes: TypeAlias = NDArray[np.uint8]
Shorts: TypeAlias = NDArray[np.int16]
Indices: TypeAlias = NDArray[np.uint32]
Ints: TypeAlias = NDArray[np.int64]
Singles: TypeAlias = NDArray[np.float32]
Floats: TypeAlias = NDArray[np.float64]

signed = cast(Callable[[Any], int], np.int64)
"""In a kernel: a plain integer. A helper is compiled again for each narrow type."""
unsigned = cast(Callable[[Any], int], np.uint32)
"""In a kernel: an index that need not be tested for counting from the end."""


class Struct:
    """Declare each field as `int`, `float`, another struct or `Annotated[array type, *shape]`."""

    @classmethod
    def new(cls, **fields: object) -> Self:
        """One record, zero but for the given fields."""
        record = np.zeros(1, _dtype(cast(type, cls)))[0]
        for name, value in fields.items():
            record[name] = value
        return cast(Self, record)


@cache
def _dtype(struct: type) -> np.dtype[np.void]:
    fields: list[Any] = []
    for name, hint in get_type_hints(struct, include_extras=True).items():
        if get_origin(hint) is Annotated:
            array, *shape = get_args(hint)
            fields.append((name, _ELEMENTS[array], tuple(shape)))
        else:
            fields.append((name, _dtype(hint) if issubclass(hint, Struct) else _ELEMENTS[hint]))
    # NumPy's own `record` also has attributes, but takes twenty times as long to read one.
    record = type(struct.__name__, (np.void,), {name: _attribute(name) for name, *_ in fields})
    return np.dtype((record, np.dtype(fields, align=True)))


def _attribute(name: str) -> property:
    return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))


_ELEMENTS: dict[object, type] = {
    int: np.int64,
    float: np.float64,
    Bytes: np.uint8,
    Shorts: np.int16,
    Indices: np.uint32,
    Ints: np.int64,
    Singles: np.float32,
    Floats: np.float64,
}
