"""Tables of a representative and a member on each row: MMseqs2's, DIAMOND's and Credo's own."""

from collections import defaultdict
from collections.abc import Iterator

from credo.model import Claim, Reader, Table, TextFile
from credo.model.dialect import delimiter_of, split_cells, title_of
from credo.model.numbers import parse_percent
from credo.model.unread import UnreadColumns
from credo_adapters.files.clusters.members import Member, cluster_claims

_REPRESENTATIVE = ("representative", "centroid")


class ClusterTable(Reader):
    def recognises(self, file: TextFile) -> bool:
        if file.columns or Table.find(file, _fits):
            return Table.find(file, _fits) is not None
        # Two columns of ids could be anything, but only in clusters is each one its own member.
        mark = delimiter_of(file)
        lines = [line for line in file.head if not line.startswith("#")]
        rows = [
            split_cells(line.rstrip(f"{mark} "), mark)
            for line in lines[len(title_of(file, mark)) :]
        ]
        rows = list(filter(any, rows))
        if any(len(row) != 2 for row in rows):
            return False
        own = {first for first, second in rows if first == second}
        return bool(own) and all(first in own or first == rows[-1][0] for first, _ in rows)

    def read(self, file: TextFile) -> Iterator[Claim]:
        table = Table.find(file, _fits) or Table.headless(file, ("representative", "member"))
        ends = [table.column(*_REPRESENTATIVE) or 0, table.column("member") or 0]
        figures = [table.column("identity"), table.column("similarity")]
        clusters: dict[str, dict[str, Member]] = defaultdict(dict)
        # The rank in Credo's own tables follows from the order of the rows.
        unread = UnreadColumns(file, table.names, [*ends, *figures, table.column("rank")])
        for row in unread.checked(table):
            representative, member = (_name(table, row, at) for at in ends)
            cluster = clusters[representative]
            cluster.setdefault(representative, Member(representative))
            cluster[member] = Member(member, *(_percent(table, row, at) for at in figures))
        for members in clusters.values():
            yield from cluster_claims(list(members.values()))
        yield from table.title_skips()
        yield from unread.skips()


def _fits(names: set[str]) -> bool:
    return "member" in names and not names.isdisjoint(_REPRESENTATIVE)


def _name(table: Table, row: list[str], at: int) -> str:
    if not row[at]:
        raise table.file.error(f"column {at + 1} ({table.names[at]}) is empty")
    return row[at]


def _percent(table: Table, row: list[str], at: int | None) -> float | None:
    if at is None or not row[at]:
        return None
    try:
        return parse_percent(row[at])
    except ValueError:
        problem = f"column {at + 1} ({table.names[at]}) is not a percentage"
        raise table.file.error(problem, row[at]) from None
