"""Keeps users' text from acting on the terminal or the spreadsheet that shows it."""

import re

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_FORMULA = ("=", "+", "-", "@")


def printable(text: str) -> str:
    """Spell out line breaks, escape codes and other control characters, as in `\\n`."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def spreadsheet_text(text: str) -> str:
    """A cell has no tab or line break, and an apostrophe before what would be a formula."""
    if not text.isprintable():
        text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA) and len(text) > 1 else text


def tsv_cell(text: str) -> str:
    text = spreadsheet_text(text)
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text
