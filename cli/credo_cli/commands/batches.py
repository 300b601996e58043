"""`credo batch` and `diff`."""

from collections import Counter
from itertools import groupby, islice
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from credo.cells import printable
from credo_cli import options
from credo_cli.output import Output, output
from credo_cli.ranking_view import Selection
from credo_cli.session import database, note

if TYPE_CHECKING:
    from credo.model.batches import Diff, Review, Summary

app = Typer(help="List, summarise or remove the batches of seeds.", no_args_is_help=True)

_SEEDS_ON_SCREEN = 20
_CHANGES_ON_SCREEN = 8
_SIGNS = {"gained": "+", "lost": "-", "moved": "~"}


@app.command("list")
def list_(output_file: options.OutputFile = None, json: options.Json = False) -> None:
    """List the batches, with how much of each is ranked."""
    from credo.model.batches import BatchInfo

    with output(output_file, json) as out, database() as db:
        out.write(BatchInfo._fields, db.batches())


@app.command()
def summary(
    batch: Annotated[str | None, Argument(help="By default, all proteins.")] = None,
    min_score: Annotated[float, Option(help="The score from which an answer counts.")] = 0.5,
    output_file: options.OutputFile = None,
    json: options.Json = False,
) -> None:
    """Show the share annotated by kind, the COG categories, and what most needs a curator."""
    with output(output_file, json) as out, database() as db:
        found = db.summary(batch, min_score=min_score)
        if out.is_for_reading:
            _print_summary(found, out)
            return
        rows: list[tuple[Any, ...]] = [("proteins", None, found.batch, found.proteins, 1.0)]
        for part, shares in (("kind", found.kinds), ("cog_category", found.categories)):
            rows += ((part, *share[:3], round(share.share, 4)) for share in shares)
        rows = [(*row, None, None) for row in rows]
        rows += (("worth_a_look", d.id, d.name, None, None, d.seed, d.score) for d in found.doubts)
        out.write(("part", "id", "name", "proteins", "share", "seed", "score"), rows)


@app.command()
def remove(batch: Annotated[str, Argument(help="A batch's name, or its file's path.")]) -> None:
    """Remove a batch's seeds and rankings. Verdicts stay, and count if it is annotated again."""
    with database() as db:
        removed = db.remove_batch(batch)
    note(f"Removed the batch {removed}")


def diff(
    seeds: options.Seeds = None,
    batch: options.InBatch = None,
    kinds: options.Kinds = None,
    min_change: Annotated[float, Option(help="The least change of a score to show.")] = 0.1,
    output_file: options.OutputFile = None,
    json: options.Json = False,
) -> None:
    """Show the answers gained, lost and moved since the previous ranking, and why."""
    from credo.model.batches import Change

    with output(output_file, json) as out, database() as db:
        Selection(kinds=tuple(kinds or ())).check(db)
        found = db.diff(*seeds or (), batch=batch, kinds=kinds or (), min_change=min_change)
        for line in found.news:
            note(f"Between the rankings, {line}")
        if out.is_for_reading:
            _print_diff(found, out)
        else:
            out.write(Change._fields, [*found.changes, *map(_as_row, found.reviews)])
    counts = Counter(change.change for change in found.changes)
    note(
        f"Rankings compared: {found.compared:,}. Answers "
        + ", ".join(f"{name}: {counts[name]:,}" for name in _SIGNS)
        + f". Verdicts whose evidence has changed: {len(found.reviews):,}"
        if found.compared or found.reviews
        else "No ranking has a previous one yet; a load, a new profile or a verdict makes one"
    )


def _print_summary(found: "Summary", out: Output) -> None:
    title = f"{found.batch}: {found.proteins:,} proteins, counted from a score of {found.min_score}"
    out.say(f"{title}\n")
    for heading, shares in (("has an answer of", found.kinds), ("COG category", found.categories)):
        labels = [f"{s.id[-1]} {s.name}" if ":" in s.id else s.id for s in shares]
        figures = [(f"{s.proteins:,}", f"{s.share:.0%}", "█" * round(20 * s.share)) for s in shares]
        if shares:
            rows = ((label, *rest) for label, rest in zip(labels, figures, strict=True))
            out.write((heading, "proteins", "share", ""), rows)
            out.say("")
    doubts = [(d.seed, d.kind, d.name, f"{d.score:.2f}") for d in found.doubts]
    if doubts:
        out.write(("worth a look", "kind", "best answer", "score"), doubts)


def _print_diff(found: "Diff", out: Output) -> None:
    by_seed = groupby(found.changes, key=lambda change: (change.seed, change.batch))
    for (seed, batch), own in islice(by_seed, _SEEDS_ON_SCREEN):
        changes = list(own)
        out.say(printable(f"{seed}  ({batch})"))
        for c in changes[:_CHANGES_ON_SCREEN]:
            scores = f"{_SIGNS[c.change]} {c.before:.2f} → {c.after:.2f}"
            about = c.id if c.id.startswith("GO:") else c.kind
            out.say(printable(f"  {scores}  {c.name[:200]} ({about})"))
            out.say(printable(f"                 {c.cause}"))
        if rest := len(changes[_CHANGES_ON_SCREEN:]):
            out.say(f"  and {rest:,} more, which -o FILE writes")
    if rest := sum(1 for _ in by_seed):
        out.say(f"and {rest:,} more seeds, which -o FILE writes")
    for review in found.reviews:
        out.say(printable(f"Look again at the verdict {review.verdict.id}: {review.verdict}"))
        out.say(printable(f"  {_difference(review)}"))


def _as_row(review: "Review") -> tuple[Any, ...]:
    verdict = review.verdict
    about = verdict.record, f"{verdict.id} {verdict}", None, None, _difference(review), None
    return verdict.seed, "verdict", "review", *about, verdict.batch


def _difference(review: "Review") -> str:
    return "; ".join(
        f"{word}: {', '.join(lines[:5])}{f' and {len(lines) - 5} more' if lines[5:] else ''}"
        for word, lines in (("new evidence", review.gained), ("gone", review.lost))
        if lines
    )
