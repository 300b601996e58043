"""Numbers as programs write them, and as spreadsheets of any country save them."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

_GROUPED = re.compile(r"[1-9]\d{0,2}([.,'\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_WITH_COMMA = re.compile(r"-?\d+,\d+(?:[eE][-+]?\d+)?")
_WHOLE = re.compile(r"(\d+)[.,]0+")
_SCIENTIFIC = re.compile(r"([1-9])[.,](\d+)E\+(\d\d)")
#: Beyond this, a float no longer tells one whole number from the next.
_EXACT = 2**53


class ThousandsError(ValueError):
    """A number such as 1,200, which is 1.2 in one country and 1200 in another."""

    PROBLEM = "seems to have a thousands separator; save the numbers without one"


def parse_number(text: str, decimal_mark: str = "") -> float:
    """Read a finite number that is not negative, with a decimal point or comma.

    Give the file's `decimal_mark` where the number may reach 1,000, so that the other mark is not
    mistaken for it. Old BLAST writes 1e-105 as `e-105`.
    """
    is_usual = decimal_mark == "." and "," not in text
    if decimal_mark and not is_usual and _has_thousands(text, decimal_mark):
        raise ThousandsError(text)
    try:
        number = float(text)
    except ValueError:
        if not _WITH_COMMA.fullmatch(text) and _has_thousands(text):
            raise ThousandsError(text) from None
        number = float(("1" + text if text[:2].lower() == "e-" else text).replace(",", "."))
    if not 0 <= number < math.inf or "_" in text:
        raise ValueError(text)
    return number


def parse_signed(text: str, decimal_mark: str = "") -> float:
    if text.startswith("-"):
        return -parse_number(text[1:], decimal_mark)
    return parse_number(text, decimal_mark)


@lru_cache(1 << 14)
def parse_count(text: str) -> int:
    """Read a whole number that is not negative and fits the store. `390.0` is one."""
    if text.isdecimal() and text.isascii() and len(text) <= 18:
        return int(text)
    if _has_thousands(text):
        raise ThousandsError(text)
    if not (number := parse_number(text)).is_integer() or number > _EXACT:
        raise ValueError(text)
    return int(number)


@lru_cache(1 << 14)
def parse_percent(text: str) -> float:
    """Read a number from 0 to 100, with or without its % sign."""
    if (percent := parse_number(text.removesuffix("%").rstrip())) > 100:
        raise ValueError(text)
    return percent


def parse_probability(text: str) -> float:
    """Read a number from 0 to 1, or a percentage that has its % sign."""
    probability = parse_percent(text) / 100 if text.endswith("%") else parse_number(text)
    if probability > 1:
        raise ValueError(text)
    return probability


def as_programs_write(text: str) -> str:
    """Turn `390.0` into `390` and `1,5` into `1.5`, for a pattern that expects a program's form."""
    if (whole := _WHOLE.fullmatch(text)) and not _has_thousands(text):
        return whole[1]
    # A spreadsheet rounds what it shows with an exponent, so every digit must still be there.
    if (scientific := _SCIENTIFIC.fullmatch(text)) and len(scientific[2]) == int(scientific[3]):
        return scientific[1] + scientific[2]
    return text.replace(",", ".") if _WITH_COMMA.fullmatch(text) else text


def decimal_mark_of(cells: Iterable[str], delimiter: str) -> str:
    """Tell a table's decimal mark. Spreadsheets choose semicolons where it is the comma."""
    with_comma = filter(_WITH_COMMA.fullmatch, cells)
    is_comma = any(delimiter == ";" or not _has_thousands(cell) for cell in with_comma)
    return "," if is_comma else "."


def _has_thousands(text: str, decimal_mark: str = "") -> bool:
    return (grouped := _GROUPED.fullmatch(text)) is not None and grouped[1] != decimal_mark
