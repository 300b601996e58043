"""An explanation as a page for a person."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from rich.console import Console, Group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text
from rich.tree import Tree

from credo.cells import printable
from credo_cli.output import Output

if TYPE_CHECKING:
    from credo.model.explanation import Branch, Explanation

_ROWS = 12
_NOISE = 0.003
_PAPERS = 3
_LONGEST = 90
_VERBS = {
    "SIMILAR_TO": "resembles",
    "NEIGHBOUR_OF": "is, by embedding, a neighbour of",
    "MATCHES": "matches",
    "HAS_FUNCTION": "has",
    "IS_A": "is a",
    "PART_OF": "is part of",
    "IN_COG": "is in",
    "IN_CATEGORY": "is in",
    "<ENCODES": "is encoded by",
    "<IS_A": "includes",
    "<PART_OF": "has the part",
    "BACKGROUND": "may have, like any protein,",
    "ACCEPTED": "has, by a verdict,",
}


def print_explanation(why: "Explanation", out: Output) -> None:
    console = Console(file=out.stream, highlight=False, width=None if out.is_for_reading else 120)
    with console.capture() as page:
        for part in _page(why, console.width):
            console.print(part)
    out.stream.writelines(f"{line.rstrip()}\n" for line in page.get().splitlines())


def _page(why: "Explanation", width: int) -> Iterator[Any]:
    yield Text.assemble(_text(why.seed, "bold"), ": ", _record(why.id, why.name), f"  {why.kind}")
    supposed = f" without {', '.join(why.without)}" if why.without else ""
    stored = ""
    if why.stored_score is not None and why.stored_score != why.score:
        stored = f"; the stored ranking has {why.stored_score:.3f}"
    interval = f" ({why.low:.3f} to {why.high:.3f}){supposed}{stored}"
    yield Text.assemble("score ", (f"{why.score:.3f}", "bold"), printable(interval))
    if why.reason:
        yield Text(printable(f"Not shown in the ranking: {why.reason}."), "yellow")
    if why.verdicts:
        yield _heading("Verdicts")
        yield from (Text(printable(f"  {verdict.id}  {verdict}")) for verdict in why.verdicts)
    if why.denials:
        yield _heading("Denials")
    for denial in why.denials:
        effect = "which rules it out" if denial.decisive else "which is only a homolog's lack"
        cited = ", ".join(
            filter(None, (denial.evidence, *denial.papers[:_PAPERS], *denial.sources))
        )
        yield Text(printable(f"  {denial.subject} does not have {denial.name} ({cited}), {effect}"))
    if why.paths:
        yield _heading("Strongest paths")
        yield _grow(Tree(_text(why.seed, "bold"), guide_style="dim"), why.paths)
    if why.regions:
        yield _heading("Along the sequence", "solid ones lead to the answer")
        yield _track(why, width)
    if why.contributions:
        yield _heading(
            "Contributions",
            f"what the {'score' if why.score else 'evidence'} loses without each link",
        )
        yield _contributions(why)


def _grow(tree: Tree, hops: tuple["Branch", ...]) -> Tree:
    for hop in hops:
        verb = _VERBS.get(hop.link, hop.link.lower().replace("_", " ").replace("<", "← "))
        label = Text.assemble(
            (f"{hop.probability:.3f} ", "bold"), f"{verb} ", _record(hop.id, hop.name)
        )
        details = Text(printable("; ".join(_details(hop))), "dim")
        shown = Group(label, Padding(details, (0, 0, 0, 6), expand=False)) if details else label
        _grow(tree.add(shown), hop.next)
    return tree


def _details(hop: "Branch") -> Iterator[str]:
    if hop.share is not None:
        yield f"a rival's share, from Qr {hop.qr:.3f}" if hop.qr else "a rival's share"
    elif hop.qr and not hop.via and abs(hop.qr - hop.probability) >= 0.001:
        yield f"from Qr {hop.qr:.3f}"
    if hop.via:
        yield f"by way of {', '.join(hop.via)}"
        return
    if said := hop.remark or hop.evidence:
        yield said
    if hop.query_range:
        of_hit = " with its {}-{}".format(*hop.target_range) if hop.target_range else ""
        yield "residues {}-{}".format(*hop.query_range) + of_hit
    yield from hop.because
    if hop.organism:
        yield hop.organism
    if hop.presence < 1:
        yield f"the record is believed at {hop.presence:.2f}"
    if hop.papers:
        more = len(hop.papers) - _PAPERS
        yield ", ".join(hop.papers[:_PAPERS]) + (f" and {more} more" if more > 0 else "")
    if hop.sources:
        yield f"from {', '.join(hop.sources)}"


def _track(why: "Explanation", width: int) -> Table:
    regions = why.regions[:_ROWS]
    length = max(why.length or 1, *(region.end for region in regions))
    cells = max(20, min(60, width - 50))
    table = _table("id", "track", "range")
    table.add_row("", Text("1" + str(length).rjust(cells - 1), "dim"))
    for region in regions:
        first = (region.start - 1) * cells // length
        size = max(1, -(-region.end * cells // length) - first)
        colour = "blue" if region.link == "SIMILAR_TO" else "yellow"
        line = Text.assemble(
            ("·" * first, "dim"),
            (("█" if region.supports else "░") * size, colour),
            ("·" * (cells - first - size), "dim"),
        )
        table.add_row(_text(region.id[:28]), line, f"{region.start}-{region.end}")
    return _with_rest(table, len(why.regions) + 1)


def _contributions(why: "Explanation") -> Table:
    table = _table("loss", "bar", "link")
    first, *rest = why.contributions[:_ROWS]
    for piece in (first, *(piece for piece in rest if piece.contribution >= _NOISE)):
        start = "" if piece.subject == why.seed else f"{piece.subject} > "
        bar = Text(("█" * round(20 * piece.contribution / (why.score or 1)))[:20].ljust(20), "blue")
        table.add_row(
            f"{piece.contribution:.3f}", bar, _text(start) + _record(piece.id, piece.name)
        )
    return _with_rest(table, len(why.contributions))


def _table(*columns: str) -> Table:
    table = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    for column in columns:
        table.add_column(no_wrap=column != "link")
    return table


def _with_rest(table: Table, count: int) -> Table:
    if count > table.row_count:
        table.add_row("", Text(f"{count - table.row_count} more in --json", "dim"))
    return table


def _heading(title: str, hint: str = "") -> Text:
    return Text.assemble("\n", (title, "bold cyan"), (f"  ({hint})" if hint else "", "dim"))


def _record(id: str, name: str) -> Text:
    return Text.assemble(_text(id, "cyan"), _text("" if name == id else f" {name}"))


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text if len(text) <= _LONGEST else text[:_LONGEST] + "..."), style)
