"""Brings a profile of format 1, whose rules of transfer had other values, up to date."""

import hashlib
import tomllib
from importlib.resources import files
from typing import Any

import tomlkit

_FORMER_VALUES = frozenset(
    {"partial", "decay", "consensus", "dissent", "foreign", "outvoted", "levelling", "crowding"}
)
#: The starts of the SHA-256 of the default profiles that were stored in that format.
_FORMER_DEFAULTS = ("d9c4192672dab06a", "36cb2ef5ffbd688a", "432dfaf529e1d8ce")


def upgraded(text: str) -> str:
    """Give the present default for a former one. Any other keeps all but its rules of transfer.

    Its original text follows as a comment.
    """
    if not _has_former_transfer(tomllib.loads(text)):
        return text
    default = files("credo.trust").joinpath("default.toml").read_text("utf-8")
    if hashlib.sha256(text.encode()).hexdigest().startswith(_FORMER_DEFAULTS):
        return default
    document: Any = tomlkit.parse(text)
    del document["rivals"]["transfer"]
    present: Any = tomlkit.parse(default)
    transfer = tomlkit.dumps({"rivals": {"transfer": present["rivals"]["transfer"]}})
    original = "".join(f"# {line}".rstrip() + "\n" for line in text.splitlines())
    return f"{tomlkit.dumps(document)}\n{transfer}# This profile was made from:\n#\n{original}"


def _has_former_transfer(values: dict[str, Any]) -> bool:
    match values:
        case {"rivals": {"transfer": {"silence": dict(silence)}}} if any(
            not isinstance(value, dict) for value in silence.values()
        ):
            return True
        case {"rivals": {"transfer": dict(transfer)}}:
            return not _FORMER_VALUES.isdisjoint(transfer)
    return False
