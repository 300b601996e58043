"""Reads GenBank and EMBL files of DNA, with Biopython."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from io import StringIO
from typing import Any

from Bio import BiopythonParserWarning, SeqIO
from Bio.SeqFeature import AfterPosition, BeforePosition

from credo.genome.features import PRODUCTS, Contig, Feature, Part, gene_around
from credo.genome.formats import FIRST_LINES
from credo.model import InputError, TextFile
from credo.model.progress import Tally


def read_flat(file: TextFile, format: str, left: Tally) -> Iterator[Contig]:
    """Yield each entry with its genes. `left` counts the features that cannot be kept."""
    lines, first, seen = list[str](), 0, dict[str, int]()
    for line in file:
        if not lines and FIRST_LINES[format].match(line):
            lines, first = [line], file.line
        elif lines and line.strip():
            lines.append(line)
        elif re.match(r"ORIGIN|FEATURES|SQ  |FT  ", line):
            raise file.error("this entry has lost its first line, or is not of DNA", line.strip())
        if lines and line.startswith("//"):
            try:
                contig = _contig("".join(lines), format, left)
            except (ValueError, IndexError, AssertionError, BiopythonParserWarning) as error:
                problem = " ".join(str(error).split())[:200]
                raise InputError(
                    f"this entry cannot be read: {problem}", file.path, first
                ) from None
            if seen.setdefault(contig.name, first) != first:
                problem = f"line {seen[contig.name]} has this id too"
                raise InputError(problem, file.path, first, contig.name)
            yield contig
            lines = []
    if lines:
        raise InputError(
            "this entry does not end in //, so the file is cut short", file.path, first
        )


def _contig(text: str, format: str, left: Tally) -> Contig:
    if not re.search(r"^(?:ORIGIN|SQ  ).*\n +\w", text, re.MULTILINE):
        raise ValueError("it has no sequence; download it with one, as GenBank (full)")
    with warnings.catch_warnings():
        # Programs bend the layout of the first line in many harmless ways.
        warnings.simplefilter("ignore", BiopythonParserWarning)
        warnings.filterwarnings(
            "error", "(?s).*(sequence length|Premature)", BiopythonParserWarning
        )
        record = SeqIO.read(StringIO(_with_plain_locus(text)), format)
    name = record.name if record.id.startswith(("<", "XXX", ".")) or not record.id else record.id
    is_circular = record.annotations.get("topology") == "circular"
    description = record.description.strip(". ").replace("<unknown description>", "")
    contig = Contig(name, str(record.seq).upper().replace("U", "T"), description, is_circular)
    features = []
    for each in record.features:
        if each.location and not any(part.ref for part in each.location.parts):
            features.append(_feature(each, len(contig.dna)))
        else:
            reason = "left out features that are between two bases, or at no clear place"
            left.add(reason, f"{each.type} of {name}")
    contig.source = next((each.qualifiers for each in features if each.key == "source"), {})
    contig.features = _as_genes([each for each in features if each.key != "source"])
    return contig


def _with_plain_locus(text: str) -> str:
    """Prokka lets a long name, as SPAdes gives, run into the length."""
    found = re.match(r"LOCUS +(\S+_length_(\d+)_\S*?)\2 bp", text)
    return f"LOCUS       {found[1]} {found[2]} bp{text[found.end() :]}" if found else text


def _feature(said: Any, size: int) -> Feature:
    places = said.location.parts
    parts = [Part(min(int(p.start) + 1, int(p.end)), int(p.end), p.strand or 1) for p in places]
    if max(part.end for part in parts) > size:
        raise ValueError(f"a {said.type} lies beyond the end of the sequence")
    feature = Feature(said.type, parts, dict(said.qualifiers))
    feature.lacks_start = _is_open(places[0], left=parts[0].strand > 0)
    feature.lacks_end = _is_open(places[-1], left=parts[-1].strand < 0)
    if said.type == "CDS":
        if feature.first("codon_start", "1") not in ("1", "2", "3"):
            raise ValueError("a codon_start is 1, 2 or 3")
        feature.translation = (
            "".join(feature.qualifiers.pop("translation", [""])[0].split()).rstrip("*") or None
        )
        names = [feature.first(each) for each in ("locus_tag", "protein_id", "old_locus_tag")]
        feature.protein, *feature.aliases = [name for name in names if name] or [""]
    return feature


def _is_open(place: Any, *, left: bool) -> bool:
    return isinstance(place.start, BeforePosition) if left else isinstance(place.end, AfterPosition)


def _as_genes(features: list[Feature]) -> list[Feature]:
    """Put each product under the gene that has its locus tag or its symbol, and lies around it."""
    genes = defaultdict[str, list[Feature]](list)
    for gene in (each for each in features if each.key == "gene"):
        genes[gene.first("locus_tag") or gene.first("gene")].append(gene)
    top = [each for each in features if each.key not in PRODUCTS]
    for product in sorted((f for f in features if f.key in PRODUCTS), key=lambda f: f.key == "CDS"):
        named = genes[product.first("locus_tag") or product.first("gene")]
        own = next((g for g in named if g.start <= product.end and product.start <= g.end), None)
        if own is None:
            top.append(new := gene_around(product))
            named += [new] * bool(new.qualifiers.keys() - {"pseudo"})
        else:
            mrnas = (m for m in own.children if m.key == "mRNA" and not m.children)
            fitting = (
                mrna for mrna in mrnas if product.key == "CDS" and _is_spliced_from(product, mrna)
            )
            next(fitting, own).children.append(product)
            if own.is_pseudo and not product.is_pseudo:
                product.qualifiers["pseudo"] = [""]
    return top


def _is_spliced_from(cds: Feature, mrna: Feature) -> bool:
    inside = (
        Part(max(part.start, cds.start), min(part.end, cds.end), part.strand) for part in mrna.parts
    )
    return [part for part in inside if part.start <= part.end] == cds.parts
