"""A table of genes, with the proteins that they encode and their phenotypes."""

from collections.abc import Iterator
from typing import Any

from credo.model import Claim, Link, Reader, Record, Ref, Table, TextFile

_LINKS = {"protein": ("ENCODES", "Protein"), "phenotype": ("ASSOCIATED_WITH", "Phenotype")}


class GeneTable(Reader):
    """Columns `gene`, and `protein` or `phenotype`; optionally `symbol`, `name` and `taxon`."""

    def recognises(self, file: TextFile) -> bool:
        return Table.find(file, _fits) is not None

    def read(self, file: TextFile) -> Iterator[Claim]:
        table = Table.find(file, _fits)
        if table is None:
            raise file.error("no header has the columns 'gene' and 'protein' or 'phenotype'")
        wanted = ("gene", "symbol", "name", "taxon", *_LINKS)
        columns = {name: at for name in wanted if (at := table.column(name)) is not None}
        for row in table:
            cells: dict[str, Any] = {name: row[at] for name, at in columns.items() if row[at]}
            if "gene" not in cells:
                raise file.error(f"column {columns['gene'] + 1} (the gene) is empty")
            gene = Ref("Gene", cells.pop("gene"))
            for column, (link, type) in _LINKS.items():
                for name in cells.pop(column, "").replace(";", " ").split():
                    yield Link(link, gene, Ref(type, name), {})
            if taxon := cells.get("taxon"):
                if not taxon.isdecimal() or len(taxon) > 9:
                    raise file.error(f"column {columns['taxon'] + 1} is not a taxon number", taxon)
                cells["taxon"] = int(taxon)
            if cells:
                yield Record(gene, cells)


def _fits(names: set[str]) -> bool:
    """With a term or a domain it is an annotation table, whose genes are only remarks."""
    return "gene" in names and not names.isdisjoint(_LINKS) and names.isdisjoint(("term", "domain"))
