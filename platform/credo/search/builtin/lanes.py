"""Vectors of small integers for compiled code: all the LLVM in the search.

Nothing here names an instruction set. LLVM lowers the same code to AVX-512, AVX2, SSE or NEON, with
the same results. Arrays must be contiguous, and no index is checked.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from credo.simulation.vectors import prefetch_element, primitive, repeat

#: The size of a vector, which so has 32 scores of 16 bits or 16 of 32 bits.
BYTES = 64
#: `passing` judges so many entries at once.
ENTRIES = 32

_I8, _I16, _I32, _I64 = map(ir.IntType, (8, 16, 32, 64))


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.vector = ir.VectorType(ir.IntType(bits), 8 * BYTES // bits)
        super().__init__(f"Lanes{bits}")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, lanes.vector)


def _call(builder: Any, name: str, result: Any, *vectors: Any) -> Any:
    kind = vectors[0].type
    signature = ir.FunctionType(result, [kind] * len(vectors))
    name = f"llvm.{name}.v{kind.count}{kind.element}"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), vectors)


def _read(builder: Any, array: Any, at: Any, kind: Any) -> Any:
    return builder.load(builder.bitcast(builder.gep(array, [at]), kind.as_pointer()), align=1)


def _like(builder: Any, vector: Any, value: Any) -> Any:
    """Give a vector as it is, or an integer in every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    return repeat(builder, builder.trunc(value, vector.type.element), vector.type.count)


def _same(lanes: _Lanes) -> _Lanes:
    return lanes


@primitive(lambda array: _Lanes(array.dtype.bitwidth))
def load(builder: Any, array: Any, number: Any) -> Any:
    """Read one of the vectors of which an array consists."""
    kind = _Lanes(array.type.pointee.width).vector
    return _read(builder, array, builder.mul(number, _I64(kind.count)), kind)


@primitive(types.none)
def store(builder: Any, array: Any, number: Any, vector: Any) -> None:
    vectors = builder.bitcast(array, vector.type.as_pointer())
    builder.store(vector, builder.gep(vectors, [number]), align=1)


@primitive(_same)
def cleared(builder: Any, vector: Any) -> Any:
    return vector.type(None)


@primitive(_same)
def plus(builder: Any, vector: Any, other: Any) -> Any:
    return builder.add(vector, _like(builder, vector, other))


@primitive(_same)
def less_to_zero(builder: Any, vector: Any, amount: Any) -> Any:
    """Subtract from lanes that are not negative, and stop at zero."""
    return _call(builder, "usub.sat", vector.type, vector, _like(builder, vector, amount))


@primitive(_same)
def larger(builder: Any, one: Any, other: Any) -> Any:
    return _call(builder, "smax", one.type, one, other)


@primitive(types.int64)
def largest(builder: Any, vector: Any) -> Any:
    return builder.sext(_call(builder, "vector.reduce.smax", vector.type.element, vector), _I64)


def _moved(builder: Any, vector: Any, by: int) -> Any:
    count = vector.type.count
    sources = ir.VectorType(_I32, count)([count - by + lane for lane in range(count)])
    return builder.shuffle_vector(vector.type(None), vector, sources)


@primitive(_same)
def moved_up(builder: Any, vector: Any) -> Any:
    """Give each lane the value of the one before it, and the first 0."""
    return _moved(builder, vector, 1)


@primitive(_same)
def carried_up(builder: Any, vector: Any, toll: Any) -> Any:
    """Give each lane the best value of any before it, less a toll for each lane in between."""
    vector, by = _moved(builder, vector, 1), 1
    while by < vector.type.count:
        tolls = _like(builder, vector, builder.mul(toll, _I64(by)))
        farther = _call(builder, "usub.sat", vector.type, _moved(builder, vector, by), tolls)
        vector, by = _call(builder, "smax", vector.type, vector, farther), 2 * by
    return vector


@primitive(types.int64)
def passing(builder: Any, entries: Any, at: Any, tables: Any, table: Any, least: Any) -> Any:
    """Give a bit for each of `ENTRIES` entries of four letters that scores at least so much.

    From `table` on, `tables` has the 16 letters' scores for each of the four places.
    """
    letters = _read(builder, entries, at, ir.VectorType(_I16, ENTRIES))
    total = (narrow := ir.VectorType(_I8, ENTRIES))(None)
    for place in range(4):
        scores = _read(
            builder, tables, builder.add(table, _I64(16 * place)), ir.VectorType(_I8, 16)
        )
        own = builder.trunc(builder.lshr(letters, letters.type([4 * place] * ENTRIES)), narrow)
        own, looked_up = builder.and_(own, narrow([15] * ENTRIES)), narrow(None)
        # LLVM makes one table look-up of this loop.
        for lane in map(_I32, range(ENTRIES)):
            score = builder.extract_element(scores, builder.extract_element(own, lane))
            looked_up = builder.insert_element(looked_up, score, lane)
        total = builder.add(total, looked_up)
    passes = builder.icmp_signed(">=", total, _like(builder, total, least))
    return builder.zext(builder.bitcast(passes, ir.IntType(ENTRIES)), _I64)


@primitive(types.int64)
def window_sum(builder: Any, planes: Any, width: Any, first: Any, text: Any, at: Any) -> Any:
    """Add up the scores of 32 residues of a query against the letters of a text.

    Each of eight planes of some `width` has two letters' scores for each residue, in four bits.
    """
    kind = ir.VectorType(_I8, 32)
    letters = _read(builder, text, at, kind)

    def has(bit: int) -> Any:
        return builder.icmp_unsigned("!=", builder.and_(letters, kind([bit] * 32)), kind(None))

    starts = (builder.add(first, builder.mul(width, _I64(plane))) for plane in range(8))
    rows = [_read(builder, planes, start, kind) for start in starts]
    for flags in map(has, (2, 4, 8)):
        rows = [builder.select(flags, *pair) for pair in zip(rows[1::2], rows[::2], strict=True)]
    own = builder.select(has(1), builder.lshr(rows[0], kind([4] * 32)), rows[0])
    scores = builder.zext(builder.and_(own, kind([15] * 32)), ir.VectorType(_I32, 32))
    return builder.zext(_call(builder, "vector.reduce.add", _I32, scores), _I64)


@primitive(types.int64)
def matching(builder: Any, text: Any, at: Any, letter: Any) -> Any:
    """Give a bit for each of 64 residues that has this letter."""
    codes = _read(builder, text, at, kind := ir.VectorType(_I8, 64))
    letters = builder.and_(codes, kind([15] * 64))
    return builder.bitcast(
        builder.icmp_unsigned("==", letters, _like(builder, codes, letter)), _I64
    )


@primitive(types.int64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(1))


@primitive(types.none)
def prefetch(builder: Any, array: Any, at: Any) -> None:
    """Start to bring an element of an array into the cache."""
    prefetch_element(builder, array, at)
