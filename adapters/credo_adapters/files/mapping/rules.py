"""A mapping's rules, compiled for one table into functions from a row to its claims."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from credo.model import Claim, Link, Record, Ref, Skip, Table, standard_schema
from credo_adapters.files.mapping.cells import Cells, Memo, Row, listed
from credo_adapters.files.mapping.converters import CONVERTERS, IMPLIED
from credo_adapters.files.mapping.document import (
    End,
    LinkRule,
    Mapping,
    RecordRule,
    Rule,
    SkipRule,
    Value,
    templates_of,
)

#: None means that the rule has nothing to say of the row.
_Compiled = Callable[[Row], Sequence[Claim] | None]

_DENIABLE = frozenset({"HAS_FUNCTION", "HAS_ACTIVITY"})
# A named tuple's own constructor is Python code, and would take a fifth of a row's time.
_link: Callable[[tuple[Any, ...]], Link] = partial(tuple.__new__, Link)


def claims(mapping: Mapping, table: Table) -> Iterator[Claim]:
    cells = Cells(mapping, table)
    checks = [Memo(f.places, f.value) for f in cells.fields.values() if f.is_checked]
    records = [_guarded(cells, r, apply) for r in mapping.records if (apply := _records(cells, r))]
    links = [_guarded(cells, r, apply) for r in mapping.links if (apply := _links(cells, r))]
    rules = records + links
    skips = [
        (cells.condition(skip), [_skips(cells, skip), *(records if skip.keep_records else ())])
        for skip in mapping.skips
    ]
    for row in table.untrimmed():
        for check in checks:
            check[check.cells(row)]
        chosen, is_silent = rules, True
        for applies, instead in skips:
            if applies[applies.cells(row)]:
                chosen = instead
                break
        for rule in chosen:
            if (made := rule(row)) is not None:
                is_silent = False
                yield from made
        if is_silent:
            yield Skip(mapping.unclaimed, row[0].strip())


def _guarded(cells: Cells, rule: Rule, apply: _Compiled) -> _Compiled:
    if not rule.when and not rule.unless:
        return apply
    applies = cells.condition(rule)
    return lambda row: apply(row) if applies[applies.cells(row)] else None


def _skips(cells: Cells, rule: SkipRule) -> _Compiled:
    example = cells.template([rule.example], _joined, "")
    return lambda row: [Skip(rule.reason, example[example.cells(row)])]


def _records(cells: Cells, rule: RecordRule) -> _Compiled | None:
    ids = _refs(cells, rule)
    attributes = _attributes(cells, rule.values, lambda parts: list(map(str, parts)))
    previous = None

    def apply(row: Row) -> Sequence[Claim] | None:
        nonlocal previous
        if not (refs := ids[ids.cells(row)]):
            return None
        if refs is previous:
            return ()
        previous = refs
        described = _read(attributes, row)
        return [Record(ref, described) for ref in refs]

    return None if ids.is_void else apply


def _links(cells: Cells, rule: LinkRule) -> _Compiled | None:
    subjects, targets = _refs(cells, rule.subject), _targets(cells, rule)
    attributes = _attributes(cells, rule.values, _joined)
    denial = _value(cells, rule.denied, "boolean", _joined) if rule.denied else None
    if denial is not None and denial.is_void:
        denial = None

    def apply(row: Row) -> Sequence[Claim] | None:
        ends = targets[targets.cells(row)]
        if not ends or not (starts := subjects[subjects.cells(row)]):
            return None
        described = _read(attributes, row) if attributes else {}
        links = []
        for subject in starts:
            for type, target in ends:
                links.append(_link((type, subject, target, described)))
        if denial is not None and denial[denial.cells(row)]:
            return list(map(_deny, links))
        return links

    return None if subjects.is_void or targets.is_void else apply


def _deny(link: Link) -> Claim:
    if link.type in _DENIABLE:
        return link._replace(type="LACKS_FUNCTION")
    return Skip(f"denials of {link.type} links", link.subject.name)


def _refs(cells: Cells, end: End) -> Memo:
    return cells.template(
        templates_of(end.id), lambda names: [Ref(end.type, str(name)) for name in listed(names)], ()
    )


def _targets(cells: Cells, rule: LinkRule) -> Memo:
    """Without a type of its own, a link has the one by which a protein has such a target."""
    schema = standard_schema()

    def typed(name: str) -> tuple[str, Ref]:
        ref = Ref(rule.target.type, name)
        if rule.type is not None:
            return rule.type, ref
        type = schema.namespaces.identify(ref).type
        return schema.annotation_links.get(type, "ASSOCIATED_WITH"), Ref(type, name)

    return cells.template(
        templates_of(rule.target.id), lambda names: [typed(str(name)) for name in listed(names)], ()
    )


def _attributes(
    cells: Cells, values: dict[str, Value], gather: Callable[[list[Any]], Any]
) -> list[tuple[str, Memo, Callable[[Row], Any]]]:
    memos = {name: _value(cells, v, IMPLIED.get(name), gather) for name, v in values.items()}
    return [(name, memo, memo.cells) for name, memo in memos.items() if not memo.is_void]


def _read(attributes: list[tuple[str, Memo, Callable[[Row], Any]]], row: Row) -> dict[str, Any]:
    return {
        name: value for name, memo, cells in attributes if (value := memo[cells(row)]) is not None
    }


def _value(
    cells: Cells, value: Value, converter: str | None, gather: Callable[[list[Any]], Any]
) -> Memo:
    texts = templates_of(value)
    if converter is None:
        if not isinstance(value, str | list):
            return Memo((), lambda _: value)
        return cells.template(texts, lambda v: gather(v) if isinstance(v, list) else v)
    fields = [field for field in cells.named_in(texts) if field.place is not None]
    convert = partial(fields[0].convert, converter) if fields else CONVERTERS[converter].convert
    return cells.template(texts, lambda found: convert(_joined(found)))


def _joined(value: Any) -> str:
    return "|".join(map(str, value)) if isinstance(value, list) else str(value)
