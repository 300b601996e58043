"""A mapping's rules, compiled for one table into functions from a row to its claims."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import itemgetter
from typing import Any

from credo.model import Claim, Link, Record, Ref, Skip, Table, standard_schema
from credo.model.unread import UnreadColumns, is_denying
from credo_adapters.files.constructors import new_link
from credo_adapters.files.mapping.cells import Cells, Memo, Row, listed
from credo_adapters.files.mapping.converters import CONVERTERS, IMPLIED
from credo_adapters.files.mapping.document import (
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


def claims(mapping: Mapping, table: Table, *, report_unread: bool) -> Iterator[Claim]:
    cells = Cells(mapping, table)
    known = [field.place for field in cells.fields.values()]
    if not report_unread:
        # A program's other columns are no news, but someone may have added one that denies rows.
        known += [at for at, name in enumerate(table.names) if not is_denying(name)]
    unread = UnreadColumns(table.file, table.names, known)
    checked = sorted((f for f in cells.fields.values() if f.is_checked), key=lambda f: f.place or 0)
    filled = [(f.place, f.empty, f) for f in checked if f.is_plain and f.place is not None]
    checks = [Memo(f.places, f.value) for f in checked if not f.is_plain]
    records = [_guarded(cells, r, apply) for r in mapping.records if (apply := _records(cells, r))]
    links = [_guarded(cells, r, apply) for r in mapping.links if (apply := _links(cells, r))]
    rules = records + links
    skips = [
        (cells.condition(skip), [_skips(cells, skip), *(records if skip.keep_records else ())])
        for skip in mapping.skips
    ]
    for row in unread.checked(table.untrimmed()) if unread.places else table.untrimmed():
        for place, empty, field in filled:
            if row[place].strip() in empty:
                raise field.error("is empty")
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
    yield from table.title_skips()
    yield from unread.skips()


def _guarded(cells: Cells, rule: Rule, apply: _Compiled) -> _Compiled:
    if not rule.when and not rule.unless:
        return apply
    applies = cells.condition(rule)
    return lambda row: apply(row) if applies[applies.cells(row)] else None


def _skips(cells: Cells, rule: SkipRule) -> _Compiled:
    example = cells.template([rule.example], _joined, "")
    return lambda row: [Skip(rule.reason, example[example.cells(row)])]


def _records(cells: Cells, rule: RecordRule) -> _Compiled | None:
    ids = cells.refs(rule)
    attributes = _attributes(cells, rule.values, lambda parts: list(map(str, parts)))
    fields = cells.named_in(text for value in rule.values.values() for text in templates_of(value))
    places = {place for field in fields for place in field.places if place is not None}
    description = itemgetter(*places) if places else lambda row: None
    previous = previous_description = None

    def apply(row: Row) -> Sequence[Claim] | None:
        nonlocal previous, previous_description
        if not (refs := ids[ids.cells(row)]):
            return None
        # Only a repeat that says the same is dropped here: a load counts those that differ.
        if refs is previous and description(row) == previous_description:
            return ()
        previous, previous_description = refs, description(row)
        described = attributes(row) if attributes else {}
        return [Record(ref, described) for ref in refs]

    return None if ids.is_void else apply


def _links(cells: Cells, rule: LinkRule) -> _Compiled | None:
    subjects, targets = cells.refs(rule.subject), _targets(cells, rule)
    attributes = _attributes(cells, rule.values, _joined)
    stated = (_value(cells, text, "negation", _joined) for text in templates_of(rule.denied))
    denials = [denial for denial in stated if not denial.is_void]

    def apply(row: Row) -> Sequence[Claim] | None:
        ends = targets[targets.cells(row)]
        if not ends or not (starts := subjects[subjects.cells(row)]):
            return None
        described = attributes(row) if attributes else {}
        links = []
        for subject in starts:
            for type, target in ends:
                links.append(new_link((type, subject, target, described)))
        for denial in denials:
            if denial[denial.cells(row)]:
                return list(map(_deny, links))
        return links

    return None if subjects.is_void or targets.is_void else apply


def _deny(link: Link) -> Claim:
    if link.type in _DENIABLE:
        return link._replace(type="LACKS_FUNCTION")
    return Skip(f"denials of {link.type} links", link.subject.name)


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
) -> Callable[[Row], dict[str, Any]] | None:
    """Free text, such as a reference, seldom repeats, and is quicker copied than remembered."""
    copied, derived = [], []
    for name, value in values.items():
        fields = [cells.lone_field(text) for text in templates_of(value)]
        if IMPLIED.get(name, "text") == "text" and all(f and f.is_plain for f in fields):
            # The first choice is copied last, over the others.
            copied += [(name, f.place, f.empty) for f in fields[::-1] if f and f.place is not None]
        elif not (memo := _value(cells, value, IMPLIED.get(name), gather)).is_void:
            derived.append((name, memo, memo.cells))
    stated = cells.named_in(templates_of(values.get("confidence", 1)))
    weights = [field for field in stated if field.place is not None]

    def read(row: Row) -> dict[str, Any]:
        found = {}
        for name, place, empty in copied:
            if (text := row[place].strip()) not in empty:
                found[name] = text
        for name, memo, key in derived:
            if (value := memo[key(row)]) is not None:
                found[name] = value
        # A claim without a confidence is certain, which an empty cell does not say.
        if weights and "confidence" not in found:
            fix = 'fill it in, or give a default in a mapping: ["{column}", "0.5"]'
            raise weights[0].error(f"is empty; {fix}")
        return found

    return read if copied or derived else None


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
