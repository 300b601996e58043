"""Keeps apart the proteins of two genomes that have the same private ids, such as PROKKA_00001."""

import re
import shlex
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import PurePath
from typing import Any

from credo.model import Claim, CredoError, InputError, Link, Record, Ref, TextFile, standard_schema
from credo.model.errors import excerpt, parameter
from credo.model.identifiers import LOCAL
from credo.store.staging import SharedIds, Staging


def check_prefix(prefix: str | None) -> None:
    if prefix is None:
        return
    if not re.fullmatch(r"[A-Za-z][\w-]{0,49}", prefix, re.ASCII):
        raise CredoError("a prefix is a letter and up to 49 more letters, digits, _ or -")
    if prefix.lower() in (LOCAL, *map(str.lower, standard_schema().namespaces.prefixes)):
        raise CredoError(f"the prefix {prefix} is that of a public database; choose another")


def with_prefix(claims: Iterable[Claim], prefix: str) -> Iterator[Claim]:
    """Turn the private id X of each protein and gene into PREFIX:X."""
    identify = standard_schema().namespaces.identify

    @lru_cache(100_000)
    def renamed(ref: Ref) -> Ref:
        database, _, name = identify(ref).id.partition(":")
        is_private = database == LOCAL and ref.type in ("Protein", "Gene")
        return Ref(ref.type, f"{prefix}:{name}") if is_private else ref

    for claim in claims:
        if isinstance(claim, Link):
            yield claim._replace(subject=renamed(claim.subject), target=renamed(claim.target))
        else:
            yield claim._replace(ref=renamed(claim.ref)) if isinstance(claim, Record) else claim


def check_sequences(file: TextFile, staging: Staging, others: list[str]) -> None:
    """Refuse a file that gives a private id another sequence than one of the `others` does."""
    if clash := staging.sequence_clash(others, standard_schema().namespaces.prefixes):
        name, dataset = clash
        problem = (
            f"the dataset {dataset} has another sequence under this id; keep the two apart with"
            f" {parameter('prefix')} NAME, or replace that dataset with"
            f" {parameter('dataset')} {shlex.quote(dataset)}"
        )
        raise InputError(problem, file.path, value=name)


def guesses(new: dict[str, Any], shared: Iterable[SharedIds]) -> list[SharedIds]:
    """Pick the datasets that use a new one's private ids without a user's word for it."""
    return [
        each
        for each in shared
        if new["name"] not in each.dataset.get("same_ids", ())
        and each.dataset["name"] not in new.get("same_ids", ())
    ]


def is_doubtful(new: dict[str, Any], shared: SharedIds) -> bool:
    """Tell whether another genome is too likely for the ids to be joined unasked.

    So it is with two files of one format that say the same kind of thing, and with files in two
    folders whose ids have no loaded sequence.
    """
    are_parallel = shared.same_link_type and new["format"] == shared.dataset["format"]
    are_apart = PurePath(new["path"]).parent != PurePath(shared.dataset["path"]).parent
    return are_parallel or (are_apart and not shared.has_sequence)


def advice(joined: list[SharedIds]) -> str:
    """Say which datasets' private ids were taken for the new one's."""
    names = ", ".join(each.dataset["name"] for each in joined)
    example = excerpt(joined[0].example.partition(":")[2])
    return (
        f"Private ids such as {example} are taken to mean the same proteins as in {names}."
        " If this file is of another genome, load it again with --prefix NAME"
    )


def refusal(file: TextFile, shared: SharedIds) -> InputError:
    other = shared.dataset["name"]
    problem = (
        f"the dataset {other} uses the same private ids, perhaps for another genome. Add"
        f" {parameter('prefix')} NAME to keep the two apart, {parameter('same_ids')} if they mean"
        f" the same proteins, or {parameter('dataset')} {shlex.quote(other)} to replace it. One"
        " such id is"
    )
    return InputError(problem, file.path, value=shared.example.partition(":")[2])
