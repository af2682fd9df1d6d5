"""How this package compiles its inner loops, and the instructions that Numba does not expose."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.core.caching import FunctionCache
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

# Without reference counting a kernel cannot allocate, but passing an array costs no atomic
# operation, which would otherwise dominate these tiny functions and make threads contend.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Numba sets up its whole compiler before it reads a cache, which takes 0.1 s.

    A kernel calls nothing of that. This uses private names, hence the pin on Numba's version.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        return self._load_overload(signature, context)


def kernel(function: Function) -> Function:
    """Compile a function to machine code, kept on disk for the next run."""
    compiled = njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # Neither the plugin's folder nor the user's cache can be written.
        compiled._cache = _QuickCache(function)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Compile a small function into each of its callers."""
    return cast(Function, njit(forceinline=True, **_OPTIONS)(function))


def _count_ones(_typing: Any, _bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


def _prefetch(_typing: Any, array: Any, _index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        address = builder.bitcast(builder.gep(data, [arguments[1]]), pointer)
        shape = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], shape)
        for_reading, keep_close, is_data = word(0), word(3), word(1)
        builder.call(function, [address, for_reading, keep_close, is_data])
        return context.get_dummy_value()

    return types.void(array, types.int64), generate


count_ones: Callable[[int], int] = intrinsic(_count_ones)
"""The number of set bits. Callable only from compiled code."""

prefetch: Callable[[Any, int], None] = intrinsic(_prefetch)
"""Start loading `array[index]` into the cache. Callable only from compiled code."""
