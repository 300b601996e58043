"""The comments (CC) and the features (FT) of an entry in UniProtKB's text format."""

import re
from functools import lru_cache

from credo_adapters.files.flat_entries import unwrapped
from credo_adapters.files.uniprot.entry import FEATURES, TOPICS, Entry

_TOPICS = "|".join(sorted(map(str.upper, TOPICS)))
_COMMENT = re.compile(rf"\nCC   -!- ({_TOPICS}|CATALYTIC ACTIVITY|DISEASE):(.*+(?:\nCC    .*+)*+)")
#: Since 2019 a place is `82..120`, and before it was two columns. An isoform's has a colon.
_FEATURE = re.compile(
    rf"\nFT   ({'|'.join(FEATURES)}) ++[<?]?(\d*+)((?:\.\.| ++)[\d>?]++)?"
    r"(?!\S)(.*+(?:\nFT    .*+)*+)"
)
_QUALIFIER = re.compile(r'/(?:note|ligand)="([^"]*)"')
_EVIDENCE = re.compile(r"\s*\{(?:ECO:|E[ACIP]\d)[^}]*\}")
#: Evidence follows a sentence's full stop, and has another after it.
_CLOSING = re.compile(r"(?<=\.)" + _EVIDENCE.pattern + r"\.")
#: Until 2014 words stood where evidence codes now do.
_DOUBT = re.compile(r"(?:^| \()(?:By similarity|Potential|Probable)\)?$", re.IGNORECASE)
_REACTION = re.compile(
    r"Reaction=(.*?);(?: Xref=(?:Rhea:(RHEA:\d+))?[^;]*;)?"
    r"(?: EC=([^;]+);)?(?= [A-Z]\w+=|$)"
)
_DISEASE = re.compile(r"(?:\[[^]]*\]: )?(.*?)(?: \([^ ]*\))? \[MIM:(\d+)\]:")


def read_notes(text: str, entry: Entry) -> None:
    """Add an entry's comments and features. Each is looked for only among the lines of its code."""
    for topic, lines in _COMMENT.findall(text, *_lines_of("\nCC   ", text)):
        said = _comment(lines)
        if topic == "CATALYTIC ACTIVITY":
            reaction = _REACTION.search(said)
            entry.add_reaction(*(reaction.groups() if reaction else (said, None, None)))
        elif topic != "DISEASE":
            entry.add_comment(topic.lower(), said)
        elif disease := _DISEASE.match(said):
            entry.diseases[disease[2]] = disease[1]
    for key, start, end, rest in _FEATURE.findall(text, *_lines_of("\nFT   ", text)):
        entry.add_feature(key, start, end.lstrip(". >?") if end else start, _note(rest))


def without_evidence(text: str) -> str:
    return _EVIDENCE.sub("", text) if "{" in text else text


def _lines_of(code: str, text: str) -> tuple[int, int]:
    """Give where the lines of one code start and end."""
    return max(text.find(code), 0), text.find("\n", text.rfind(code) + 1)


@lru_cache(maxsize=5_000)
def _comment(lines: str) -> str:
    """The entries of one family mostly have the same comments."""
    text = unwrapped(lines)
    return (
        without_evidence(_CLOSING.sub("", text)).replace(" Evidence=;", "") if "{" in text else text
    )


@lru_cache(maxsize=20_000)
def _note(lines: str) -> str:
    """Give a feature's note or, for a binding site, its ligand."""
    if '="' not in lines:
        old = without_evidence(_CLOSING.sub("", unwrapped(lines))).partition("/FTId=")[0]
        return _DOUBT.sub("", old.rstrip(". "))
    return unwrapped(found[1]) if (found := _QUALIFIER.search(lines)) else ""
