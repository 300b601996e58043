"""Keeps apart the proteins of two genomes that have the same private ids, such as PROKKA_00001."""

import re
import shlex
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import PurePath
from typing import Any

from credo.model import Claim, CredoError, InputError, Link, Record, Ref, TextFile, standard_schema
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
            f" --prefix NAME, or replace that dataset with --dataset {shlex.quote(dataset)}"
        )
        raise InputError(problem, file.path, value=name)


def in_doubt(new: dict[str, Any], shared: Iterable[SharedIds]) -> list[SharedIds]:
    """Pick the datasets that use a new one's private ids, and may well be of another genome.

    Three signs speak for one genome: the id has a loaded sequence, the files are in one folder,
    and they are not two files of one format that say the same kind of thing. Two signs settle it.
    """

    def signs(each: SharedIds) -> int:
        folders = {PurePath(dataset["path"]).parent for dataset in (new, each.dataset)}
        are_parallel = each.same_link_type and new["format"] == each.dataset["format"]
        return each.has_sequence + (len(folders) == 1) + (not are_parallel)

    return [
        each
        for each in shared
        if signs(each) < 2 and new["name"] not in each.dataset.get("same_ids", ())
    ]


def refusal(file: TextFile, shared: SharedIds) -> InputError:
    other = shared.dataset["name"]
    problem = (
        f"the dataset {other} uses the same private ids, perhaps for another genome. Add --prefix"
        " NAME to keep the two apart, --same-ids if they mean the same proteins, or --dataset"
        f" {shlex.quote(other)} to replace it. One such id is"
    )
    return InputError(problem, file.path, value=shared.example.partition(":")[2])
