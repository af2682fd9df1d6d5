"""Arithmetic on a whole row of the table at once, which Numba would not reliably vectorise.

All of it is callable only from compiled code. LLVM splits a row to fit any processor's registers.
"""

from collections.abc import Callable
from typing import Any, SupportsFloat

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 32

Lanes = Any
"""`LANES` floats."""

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = _FLOATS(None)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _address(context: Any, builder: Any, table_type: Any, table: Any, row: Any) -> Any:
    data = context.make_array(table_type)(context, builder, table).data
    row_type = ir.VectorType(context.get_data_type(table_type.dtype), LANES)
    return builder.gep(builder.bitcast(data, row_type.as_pointer()), [row])


def _sum_of_rows(_typing: Any, table: Any, rows: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        whole = isinstance(table.dtype, types.Integer)
        first, *others = (
            builder.load(_address(context, builder, table, arguments[0], row), align=2)
            for row in cgutils.unpack_tuple(builder, arguments[1])
        )
        for other in others:
            first = builder.add(first, other) if whole else builder.fadd(first, other, "", ["fast"])
        return builder.sitofp(first, _FLOATS) if whole else first

    return _LANES(table, rows), generate


def _add_to_row(_typing: Any, table: Any, _row: Any, _change: Any, _times: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        array, row, change, times = arguments
        address = _address(context, builder, table, array, row)
        one = builder.insert_element(_ZEROS, times, ir.IntType(32)(0))
        every = builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), LANES)(None))
        changed = builder.fadd(builder.load(address, align=4), builder.fmul(change, every))
        builder.store(changed, address, align=4)
        return context.get_dummy_value()

    return types.void(table, types.int64, _LANES, types.float32), generate


def _rectify(_typing: Any, _lanes: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", arguments[0], _ZEROS), arguments[0], _ZEROS)

    return _LANES(_LANES), generate


def _multiply(_typing: Any, _one: Any, _other: Any) -> Any:
    return _LANES(_LANES, _LANES), lambda _, builder, __, arguments: builder.fmul(*arguments)


def _add(_typing: Any, _one: Any, _other: Any) -> Any:
    return _LANES(_LANES, _LANES), lambda _, builder, __, arguments: builder.fadd(*arguments)


def _dot(_typing: Any, _one: Any, _other: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        shape = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _FLOATS])
        name = f"llvm.vector.reduce.fadd.v{LANES}f32"
        total = cgutils.get_or_insert_function(builder.module, shape, name)
        return builder.call(total, [ir.FloatType()(0), builder.fmul(*arguments)], fastmath=["fast"])

    return types.float32(_LANES, _LANES), generate


sum_of_rows: Callable[[Any, tuple[int, ...]], Lanes] = intrinsic(_sum_of_rows)
"""Of a table of float32, or of int16 whose sums fit that type."""

add_to_row: Callable[[Any, int, Lanes, SupportsFloat], None] = intrinsic(_add_to_row)
"""`table[row] += change * times`, in a table of float32."""

rectify: Callable[[Lanes], Lanes] = intrinsic(_rectify)
"""Negative lanes become 0."""

multiply: Callable[[Lanes, Lanes], Lanes] = intrinsic(_multiply)
add: Callable[[Lanes, Lanes], Lanes] = intrinsic(_add)
dot: Callable[[Lanes, Lanes], float] = intrinsic(_dot)
