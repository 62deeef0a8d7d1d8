"""Two operations on eight 32-bit numbers at once, which Numba does not vectorise by itself.

They are written in LLVM's portable vector types, so each processor gets its own instructions.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

from spellhelper.solver.planner.kernels.structs import Indices

LANES = 8
_WORD = ir.IntType(32)
_VECTOR = ir.VectorType(_WORD, LANES)


def _address(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(data, _VECTOR.as_pointer())


def _in_every_lane(builder: Any, number: Any) -> Any:
    zeros = ir.Constant(_VECTOR, None)
    first = builder.insert_element(zeros, number, _WORD(0))
    return builder.shuffle_vector(first, zeros, zeros)


def _lanes_sharing(_: Any, row: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        lanes = builder.load(_address(context, builder, row, arguments[0]), align=4)
        shared = builder.and_(lanes, _in_every_lane(builder, arguments[1]))
        flags = builder.icmp_unsigned("!=", shared, ir.Constant(_VECTOR, None))
        return builder.bitcast(flags, ir.IntType(LANES))

    return numba.uint8(row, numba.uint32), generate


def _write_sums(_: Any, out: Any, start: Any, row: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        lanes = builder.load(_address(context, builder, row, arguments[2]), align=4)
        data = context.make_array(out)(context, builder, arguments[0]).data
        place = builder.bitcast(builder.gep(data, [arguments[1]]), _VECTOR.as_pointer())
        builder.store(builder.add(lanes, _in_every_lane(builder, arguments[3])), place, align=4)

    return numba.void(out, numba.int64, row, numba.uint32), generate


lanes_sharing = cast(Callable[[Indices, int], int], intrinsic(_lanes_sharing))
"""In a kernel, for (row, bits): a bit for each of the row's numbers that has one of the bits."""

write_sums = cast(Callable[[Indices, int, Any, int], None], intrinsic(_write_sums))
"""In a kernel, for (out, start, row, number): `out[start : start + LANES] = row + number`."""
