"""The numbers in a profile, by their keys, and the same file with some of them changed."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit

from credo.trust.profile import Profile

Key = tuple[str, ...]

_NOT_PROBABILITIES = frozenset({"half", "power", "full"})


def numbers(profile: Profile) -> dict[Key, float]:
    """List every value on which a probability depends, in the file's order."""
    return dict(_numbers(profile.values, ()))


def is_weight(key: Key) -> bool:
    """Tell the weights of rivals, whose keys end in a part, a feature and a column."""
    return key[:2] in (("rivals", "transfer"), ("rivals", "neighbours"))


def is_probability(key: Key) -> bool:
    return key[0] != "rivals" and not (len(key) == 3 and key[-1] in _NOT_PROBABILITIES)


def changed(profile: Profile, values: Mapping[Key, float | str]) -> Profile:
    """The file keeps its comments and its layout."""
    document = tomlkit.parse(profile.text)
    for section in ("links", "scales", "rivals"):
        for name, rule in profile.values.get(section, {}).items():
            if name not in document.setdefault(section, {}):
                document[section][name] = rule
    for (*path, last), value in values.items():
        table: Any = document
        for name in path:
            table = table[name]
        table[last] = value
    return Profile(tomlkit.dumps(document))


def _numbers(table: dict[str, Any], path: Key) -> Iterator[tuple[Key, float]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _numbers(value, (*path, name))
        elif type(value) in (int, float) and (*path, name) != ("rivals", "limit"):
            yield (*path, name), value
