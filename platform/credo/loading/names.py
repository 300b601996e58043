"""Turns the name and the symbol that a source gives a protein into claims of their own."""

from collections.abc import Iterator

from credo.model import Attributes, Link, Record, Ref
from credo.model.nomenclature import Product, gene_symbol, product

_PLAIN: Attributes = {}
_DOUBTFUL: Attributes = {"wording": "putative"}


def names_of(ref: Ref, type: str, said: Attributes) -> Iterator[Record | Link]:
    """A gene's own name is no product's, but its symbol passes to the proteins that it encodes."""
    name, symbol = said.get("name"), said.get("symbol")
    if type in ("Protein", "Gene") and symbol and (spelt := gene_symbol(symbol)):
        target = Ref("GeneSymbol", f"GeneSymbol:{spelt}")
        yield Record(target, {"name": spelt})
        yield Link("HAS_SYMBOL", ref, target, _PLAIN)
    if type == "Protein" and name and name != symbol and (found := product(name)):
        target = Ref("Product", found.id)
        yield Record(target, {"name": found.name})
        yield Link("HAS_NAME", ref, target, _DOUBTFUL if found.is_doubtful else _PLAIN)


def parent_of(name: Record) -> Iterator[Record | Link]:
    if parent := Product(name.attributes.get("name", "")).parent:
        yield Record(general := Ref("Product", parent.id), {"name": parent.name})
        yield Link("IS_A", name.ref, general, _PLAIN)
