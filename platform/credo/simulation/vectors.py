"""The vector primitives: all the LLVM in the engine.

A `Vector` is a row of 64-bit words that compiled code holds by value and combines with Python's
operators. Nothing here names an instruction set: LLVM lowers the same code to AVX-512, AVX2,
SSE2 or NEON, with the same results.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

BLOCK = 1024
"""The trials that are simulated together, one bit (a lane) for each."""

WORDS = BLOCK // 64

RUN = 8
"""The 32-bit numbers that `write_run` writes at once."""

Vector: TypeAlias = Any

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_CELLS = ir.VectorType(_I32, BLOCK // 32)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, words: int) -> None:
        self.words = words
        super().__init__(f"Vector{words}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        super().__init__(manager, vector, ir.VectorType(_I64, vector.words))


_WHOLE, _HALF = _VectorType(WORDS), _VectorType(WORDS // 2)


def repeat(builder: Any, value: Any, times: int) -> Any:
    single = builder.insert_element(ir.VectorType(value.type, 1)(None), value, _I32(0))
    return builder.shuffle_vector(single, single, ir.VectorType(_I32, times)(None))


def _call(builder: Any, name: str, result: Any, vector: Any) -> Any:
    name = f"llvm.{name}.v{vector.type.count}{vector.type.element}"
    signature = ir.FunctionType(result, [vector.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), [vector])


def prefetch_element(builder: Any, array: Any, at: Any) -> None:
    address = builder.bitcast(builder.gep(array, [at]), cgutils.voidptr_t)
    signature = ir.FunctionType(ir.VoidType(), [address.type, _I32, _I32, _I32])
    function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
    builder.call(function, [address, _I32(0), _I32(3), _I32(1)])  # To read, often, as data.


def _row(builder: Any, table: Any, row: Any, vector_type: Any) -> Any:
    return builder.gep(builder.bitcast(table, vector_type.as_pointer()), [row])


def _define_operator(symbol: Any, in_place: Any, instruction: str) -> None:
    """Define `vector op vector`, and `vector op integer` with the integer in every word."""

    def typer(left: Any, right: Any) -> Any:
        fits = isinstance(left, _VectorType) and (right == left or isinstance(right, types.Integer))
        return left if fits else None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right = arguments
        if isinstance(signature.args[1], types.Integer):
            word = context.cast(builder, right, signature.args[1], types.int64)
            right = repeat(builder, word, left.type.count)
        return getattr(builder, instruction)(left, right)

    for function in symbol, in_place:
        type_callable(function)(lambda context: typer)
        lower_builtin(function, _VectorType, _VectorType)(emit)
        lower_builtin(function, _VectorType, types.Integer)(emit)


_define_operator(operator.and_, operator.iand, "and_")
_define_operator(operator.or_, operator.ior, "or_")
_define_operator(operator.xor, operator.ixor, "xor")
_define_operator(operator.add, operator.iadd, "add")
_define_operator(operator.mul, operator.imul, "mul")
_define_operator(operator.lshift, operator.ilshift, "shl")
_define_operator(operator.rshift, operator.irshift, "lshr")


def primitive(result: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make `emit(builder, *values)` a function that compiled code calls without the builder.

    `result` is its type, or gives that from the type of its first argument. An integer arrives as
    64 bits, and a contiguous array as a pointer to its first element.
    """

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            def plain(kind: Any, value: Any) -> Any:
                if isinstance(kind, types.Array):
                    return context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Integer):
                    return context.cast(builder, value, kind, types.int64)
                return value

            values = cgutils.unpack_tuple(builder, arguments[0])
            value = emit(builder, *map(plain, signature.args[0], values))
            return context.get_dummy_value() if result is types.none else value

        def typer(context: Any, *kinds: Any) -> Any:
            gives = result if isinstance(result, types.Type) else result(kinds[0])
            return gives(types.StarArgTuple.from_types(kinds)), lower

        typer.__name__, typer.__doc__ = emit.__name__, emit.__doc__
        return intrinsic(typer)  # type: ignore[no-any-return]

    return define


@primitive(_WHOLE)
def load(builder: Any, table: Any, row: Any) -> Any:
    """Read a row of a table that is `WORDS` wide."""
    return builder.load(_row(builder, table, row, ir.VectorType(_I64, WORDS)), align=8)


@primitive(types.none)
def store(builder: Any, table: Any, row: Any, vector: Any) -> None:
    """Write a row of a table that is as wide as the vector."""
    builder.store(vector, _row(builder, table, row, vector.type), align=4)


@primitive(types.none)
def prefetch(builder: Any, table: Any, row: Any) -> None:
    """Start to bring into the cache a row of a table that is `WORDS` wide."""
    for line in range(WORDS // 8):
        offset = builder.add(builder.mul(row, _I64(WORDS)), _I64(8 * line))
        prefetch_element(builder, table, offset)


@primitive(_WHOLE)
def first_lanes(builder: Any, number: Any) -> Any:
    """Set so many lanes from the first on: none if `number` <= 0, all if it is >= `BLOCK`."""
    words = ir.VectorType(_I64, WORDS)
    wanted = builder.sub(repeat(builder, number, WORDS), words(list(range(0, BLOCK, 64))))
    some = builder.not_(builder.shl(words(-1), builder.and_(wanted, words(63))))
    some = builder.select(builder.icmp_signed(">", wanted, words(63)), words(-1), some)
    return builder.select(builder.icmp_signed("<", wanted, words(0)), words(0), some)


@primitive(_WHOLE)
def without(builder: Any, vector: Any, lanes: Any) -> Any:
    """Clear the given lanes."""
    return builder.and_(vector, builder.not_(lanes))


@primitive(types.boolean)
def any_lane(builder: Any, vector: Any) -> Any:
    """Tell whether any lane is set."""
    return builder.icmp_unsigned("!=", _call(builder, "vector.reduce.or", _I64, vector), _I64(0))


@primitive(_WHOLE)
def crowded(builder: Any, vector: Any) -> Any:
    """Keep the lanes that are not the first to be set in their 32-bit cell."""
    cells = builder.bitcast(vector, _CELLS)
    return builder.bitcast(builder.and_(cells, builder.add(cells, _CELLS(-1))), vector.type)


@primitive(_WHOLE)
def cells_below(builder: Any, vector: Any, limit: Any) -> Any:
    """Set every lane of the 32-bit cells that, as signed numbers, are below the limit."""
    limits = repeat(builder, builder.trunc(limit, _I32), _CELLS.count)
    below = builder.icmp_signed("<", builder.bitcast(vector, _CELLS), limits)
    return builder.bitcast(builder.sext(below, _CELLS), vector.type)


@primitive(types.int64)
def count_lanes(builder: Any, vector: Any) -> Any:
    """Count the lanes that are set."""
    return _call(builder, "vector.reduce.add", _I64, _call(builder, "ctpop", vector.type, vector))


@primitive(_HALF)
def word_numbers(builder: Any) -> Any:
    """Half a block's width of words, holding 0, 1, 2, ..."""
    return ir.VectorType(_I64, _HALF.words)(list(range(_HALF.words)))


@primitive(_WHOLE)
def join(builder: Any, low: Any, high: Any) -> Any:
    """Put two halves together."""
    return builder.shuffle_vector(low, high, ir.VectorType(_I32, WORDS)(list(range(WORDS))))


@primitive(types.none)
def write_run(builder: Any, array: Any, start: Any, value: Any) -> None:
    """Write `RUN` copies of a 32-bit number, from `start` on."""
    run = repeat(builder, builder.trunc(value, _I32), RUN)
    builder.store(run, builder.bitcast(builder.gep(array, [start]), run.type.as_pointer()), align=4)
