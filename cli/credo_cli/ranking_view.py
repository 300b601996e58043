"""Rankings as rows for a file, and as a short page for a person."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import credo
from credo.cells import printable
from credo_cli.output import Output
from credo_cli.session import note, reporter

COLUMNS = (
    "seed",
    "kind",
    "rank",
    "id",
    "name",
    "score",
    "low",
    "high",
    "specific",
    "evidence",
    "batch",
    "incomplete",
    "basis",
)
#: A narrower terminal gets only the first step of each path, without its database.
_ROOMY = 120
_RANKS = 3
_MOST = 5
_NEGLIGIBLE = 0.01
_SEEDS_ON_SCREEN = 20


@dataclass(frozen=True)
class Selection:
    """Which of the stored answers are shown."""

    everything: bool = False
    kinds: tuple[str, ...] = ()
    top: int | None = None

    def check(self, db: "credo.Database") -> None:
        for kind in self.kinds:
            if kind not in (known := db.kinds()):
                raise credo.CredoError(f"there is no kind {kind!r}; choose from {', '.join(known)}")

    def by_kind(self, ranking: "credo.Ranking") -> Iterator[list["credo.Answer"]]:
        for kind, answers in groupby(ranking.answers, key=lambda answer: answer.kind):
            chosen = [answer for answer in answers if answer.specific or self.everything]
            if chosen and (kind in self.kinds or not self.kinds):
                yield chosen[: self.top]


def show(rankings: Iterable["credo.Ranking"], selection: Selection, out: Output) -> None:
    if out.is_for_reading:
        print_pages(rankings, selection)
    else:
        rest = _advising(rankings)
        try:
            out.write(COLUMNS, (row for ranking in rest for row in _rows(ranking, selection)))
        except BrokenPipeError:
            # `| head` has seen enough, but the other seeds are still to be scored and stored.
            deque(rest, maxlen=0)
            raise


def _advising(rankings: Iterable["credo.Ranking"]) -> Iterator["credo.Ranking"]:
    """Pass rankings on, and then say what else could be tried for those with no hit."""
    advice = Counter[str | None]()
    for ranking in rankings:
        advice[ranking.advice] += 1
        yield ranking
    reporter.clear()
    for text in filter(None, advice):
        note(f"Proteins with no hits: {advice[text]:,}. {text}")


def print_pages(rankings: Iterable["credo.Ranking"], selection: Selection) -> None:
    from rich.console import Console

    first, count = [], 0
    for count, ranking in enumerate(rankings, 1):
        if count <= _SEEDS_ON_SCREEN:
            first.append(ranking)
    reporter.clear()
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = 120
    for ranking in first:
        for part in _page(ranking, selection, roomy=console.width >= _ROOMY):
            console.print(part)
    if count > len(first):
        console.print(
            f"These are {len(first)} of {count:,} stored rankings. `credo rank SEED` shows any one,"
            " and `credo rank -o FILE` writes them all."
        )


def _rows(ranking: "credo.Ranking", selection: Selection) -> list[tuple[Any, ...]]:
    """A seed with nothing to show still has a row, which says why."""
    last = ranking.batch, ", ".join(ranking.incomplete) or None
    rows: list[tuple[Any, ...]] = [
        (ranking.seed, *answer[:-1], *last, answer.basis)
        for answers in selection.by_kind(ranking)
        for answer in answers
    ]
    return rows or [(ranking.seed, *[None] * 8, _why_none(ranking), *last, None)]


def _why_none(ranking: "credo.Ranking") -> str:
    return ranking.note or "no answers of that kind"


def _best_few(answers: list["credo.Answer"]) -> list["credo.Answer"]:
    """The first three ranks, as far as they fit, and then the best that an expansion has added."""
    first, *rest = answers[:_MOST]
    best = [first, *(a for a in rest if a.rank <= _RANKS and a.score >= _NEGLIGIBLE)]
    added = [answer for answer in answers if answer.basis == "connected"][:_MOST]
    return list(dict.fromkeys(best + added))


def _is_matched_term(ranking: "credo.Ranking", answer: "credo.Answer") -> bool:
    return answer.id[:3] == "GO:" and any(len(path) == 1 for path in ranking.paths(answer))


def _brief(ranking: "credo.Ranking", answer: "credo.Answer", *, roomy: bool) -> str:
    """Word what tells a path from others: its start for a sequence, and its end for a query."""
    if not (paths := ranking.paths(answer)):
        return answer.evidence
    *earlier, last = paths[0]
    # On a page, the column `basis` says that an alignment is partial.
    hops = [hop.evidence.leading_to(hop.id, terse=True) for hop in paths[0]]
    remark = last.evidence.remark(terse=True)
    if not roomy and not ranking.stopped:
        first = paths[0][0]
        id = (first.evidence.family or first.id).partition(":")[2]
        return first.evidence._replace(family=None).leading_to(id, terse=True)
    if earlier:
        hops[-2:] = [f"{hops[-2]} ({remark})" if remark else hops[-2]]
    if not ranking.stopped:
        return " > ".join(hops)
    if roomy:
        return " > ".join(hops[-2:])
    said = (hop.evidence.detail or hop.evidence.code for hop in paths[0][-2:])
    return next(filter(None, said), hops[-1])


def _page(ranking: "credo.Ranking", selection: Selection, *, roomy: bool) -> Iterator[Any]:
    from rich.table import Table
    from rich.text import Text

    about = f"{ranking.batch}, profile {ranking.profile}" if ranking.answers else ranking.batch
    about += f", {ranking.taxon}" if ranking.taxon and ranking.answers else ""
    yield Text.assemble((printable(ranking.seed), "bold"), (f"  ({printable(about)})", "dim"))
    if ranking.shortfall and ranking.answers:
        yield Text(f"  {ranking.shortfall}", "yellow")
    table = Table(box=None, pad_edge=False, expand=True, header_style="dim", padding=(0, 1))
    table.add_column("rank", justify="right", no_wrap=True)
    table.add_column("score", no_wrap=True)
    table.add_column("id", overflow="fold", max_width=22)
    table.add_column("name", overflow="fold", ratio=1)
    table.add_column("basis", no_wrap=True, style="dim")
    table.add_column("evidence", no_wrap=True, max_width=48 if roomy else 18, style="dim")
    kinds = list(selection.by_kind(ranking))
    # Whoever asks for a term wants what has it, more than the terms below it.
    if ranking.stopped and any(_is_matched_term(ranking, a) for a in ranking.answers):
        kinds.sort(key=lambda answers: answers[0].id[:3] == "GO:")
    for answers in kinds:
        shown = _best_few(answers) if selection == Selection() else answers
        more = f"{len(shown)} of {len(answers)}" if len(shown) < len(answers) else ""
        table.add_row("", "", Text(answers[0].kind, "bold cyan"), Text(more, "dim"))
        for answer in shown:
            name = "" if answer.name == answer.id else answer.name
            evidence = _brief(ranking, answer, roomy=roomy)
            texts = (
                Text(printable(text[:200])) for text in (answer.id, name, answer.basis, evidence)
            )
            table.add_row(str(answer.rank), f"{answer.score:.3f}", *texts)
    yield table if table.rows else Text(f"  {_why_none(ranking)}")
    if ranking.advice:
        yield Text(f"  {ranking.advice}", "dim")
    yield ""
