"""Vectors with a lane for each of 16 residues: all the LLVM in the language model.

Compiled code holds them by value, and combines those of real numbers with Python's operators.
Nothing here names an instruction set. Arrays must be contiguous, and no index is checked.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from credo.simulation.vectors import primitive, repeat

LANES = 16

_I16, _I32, _I64, _F32 = ir.IntType(16), ir.IntType(32), ir.IntType(64), ir.FloatType()


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.vector = ir.VectorType(element, LANES)
        super().__init__(f"Residues{element}")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, lanes.vector)


_REALS, _WHOLES = _Lanes(_F32), _Lanes(_I32)


def _call(builder: Any, name: str, *vectors: Any) -> Any:
    signature = ir.FunctionType(_REALS.vector, [_REALS.vector] * len(vectors))
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.v{LANES}f32")
    return builder.call(function, [_spread(builder, each) for each in vectors])


def _spread(builder: Any, value: Any) -> Any:
    """Give a vector as it is, or a real number in every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    return repeat(builder, value if value.type == _F32 else builder.fptrunc(value, _F32), LANES)


def _define_operator(symbol: Any, in_place: Any, instruction: str) -> None:
    """Define `vector op vector`, and `vector op real` with the number in every lane."""

    def typer(left: Any, right: Any) -> Any:
        fits = left == _REALS and (right == left or isinstance(right, types.Float))
        return left if fits else None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right = arguments
        return getattr(builder, instruction)(left, _spread(builder, right), flags=["contract"])

    for function in symbol, in_place:
        type_callable(function)(lambda context: typer)
        lower_builtin(function, _Lanes, _Lanes)(emit)
        lower_builtin(function, _Lanes, types.Float)(emit)


_define_operator(operator.add, operator.iadd, "fadd")
_define_operator(operator.sub, operator.isub, "fsub")
_define_operator(operator.mul, operator.imul, "fmul")
_define_operator(operator.truediv, operator.itruediv, "fdiv")


@primitive(lambda array: _REALS if isinstance(array.dtype, types.Float) else _WHOLES)
def load(builder: Any, array: Any, row: Any) -> Any:
    vectors = builder.bitcast(array, ir.VectorType(array.type.pointee, LANES).as_pointer())
    return builder.load(builder.gep(vectors, [row]), align=4)


@primitive(types.none)
def store(builder: Any, array: Any, row: Any, vector: Any) -> None:
    vectors = builder.bitcast(array, vector.type.as_pointer())
    builder.store(vector, builder.gep(vectors, [row]), align=4)


@primitive(_REALS)
def filled(builder: Any, value: Any) -> Any:
    return _spread(builder, value)


@primitive(_REALS)
def filled_from(builder: Any, array: Any, at: Any) -> Any:
    """Give one element of an array in every lane."""
    return _spread(builder, builder.load(builder.gep(array, [at])))


@primitive(_REALS)
def larger(builder: Any, vector: Any, other: Any) -> Any:
    other = _spread(builder, other)
    return builder.select(builder.fcmp_ordered(">", vector, other), vector, other)


@primitive(_REALS)
def smaller(builder: Any, vector: Any, other: Any) -> Any:
    other = _spread(builder, other)
    return builder.select(builder.fcmp_ordered("<", vector, other), vector, other)


@primitive(_REALS)
def magnitude(builder: Any, vector: Any) -> Any:
    return _call(builder, "fabs", vector)


@primitive(_REALS)
def root(builder: Any, vector: Any) -> Any:
    return _call(builder, "sqrt", vector)


@primitive(_REALS)
def rounded(builder: Any, vector: Any) -> Any:
    return _call(builder, "rint", vector)


@primitive(_REALS)
def doubled(builder: Any, vector: Any, times: Any) -> Any:
    """Multiply by two to a whole power, by adding that to the exponent."""
    whole = _WHOLES.vector
    added = builder.shl(builder.fptosi(times, whole), whole([23] * LANES))
    return builder.bitcast(builder.add(builder.bitcast(vector, whole), added), vector.type)


@primitive(_WHOLES)
def paired(builder: Any, first: Any, second: Any) -> Any:
    """Round two vectors to integers of 16 bits, and put them side by side in each lane."""
    whole = _WHOLES.vector
    low, high = (builder.fptosi(_call(builder, "rint", each), whole) for each in (first, second))
    low = builder.and_(low, whole([0xFFFF] * LANES))
    return builder.or_(low, builder.shl(high, whole([16] * LANES)))


@primitive(_WHOLES)
def no_sums(builder: Any, pairs: Any) -> Any:
    return _WHOLES.vector(None)


@primitive(_WHOLES)
def plus_products(builder: Any, sums: Any, pairs: Any, weights: Any, at: Any) -> Any:
    """Multiply each lane's pair by one pair of weights, and add both products to its sum."""
    halves, wide = ir.VectorType(_I16, 2 * LANES), ir.VectorType(_I32, 2 * LANES)
    weight = repeat(builder, builder.load(builder.gep(weights, [at])), LANES)
    factors = (builder.sext(builder.bitcast(each, halves), wide) for each in (pairs, weight))
    products = builder.mul(*factors)
    # LLVM makes one instruction of this, where the processor has it.
    first, second = (
        builder.shuffle_vector(products, products, _WHOLES.vector(list(range(at, 2 * LANES, 2))))
        for at in (0, 1)
    )
    return builder.add(sums, builder.add(first, second))


@primitive(_REALS)
def real(builder: Any, sums: Any) -> Any:
    return builder.sitofp(sums, _REALS.vector)
