"""Translates coding sequences, and tells from their codons whether they are whole."""

from collections.abc import Iterable
from functools import cache
from itertools import islice

from Bio.Data.CodonTable import ambiguous_dna_by_id
from Bio.Seq import translate

from credo.genome.features import MYCOPLASMA, Contig, Feature

CODES = frozenset(ambiguous_dna_by_id)
#: Ciliates read TAA and TAG as glutamine.
_CILIATE = 6
#: So many genes are asked for the code. It is not the usual one if a third have stops inside.
_ASKED, _FEWEST = 500, 3


def code_of(contigs: Iterable[Contig], usual: int) -> int:
    """Work out the genetic code under which given genes have no stops inside."""
    genes = ((c, cds) for c in contigs for _, cds in c.coding() if not cds.is_pseudo)
    codons = [contig.bases(cds.parts)[cds.phase :] for contig, cds in islice(genes, _ASKED)]

    def broken(code: int) -> int:
        return sum("*" in _residues(dna, code)[:-1] for dna in codons)

    if (count := broken(usual)) < max(_FEWEST, len(codons) / 3):
        return usual
    return next((code for code in (MYCOPLASMA, _CILIATE) if broken(code) < count / 5), usual)


def finish(contig: Contig, gene: Feature, cds: Feature) -> None:
    """Give a CDS its stop codon, its marks of what it lacks, and its protein."""
    code = int(cds.first("transl_table") or contig.code)
    if cds.translation is None:
        table = ambiguous_dna_by_id[code]
        _take_stop_codon(contig, cds, table.stop_codons)
        dna = contig.bases(cds.parts)[cds.phase :]
        has_stop = not len(dna) % 3 and dna[-3:] in table.stop_codons
        cds.lacks_start |= bool(cds.phase) or dna[:3] not in table.start_codons
        cds.lacks_end = not has_stop
        residues = _residues(dna[:-3] if has_stop else dna, code)
        exceptions = " ".join(cds.qualifiers.get("transl_except", ()))
        for name, letter in (("aa:Sec", "U"), ("aa:Pyl", "O")):
            residues = residues.replace("*", letter, exceptions.count(name))
        cds.translation = residues if cds.lacks_start else "M" + residues[1:]
        _reach_edges(contig, cds)
    elif _has_edited_start(contig, cds, code):
        start, end, strand = cds.parts[0]
        codon = f"{start}..{start + 2}" if strand > 0 else f"complement({end - 2}..{end})"
        cds.qualifiers["transl_except"] = [f"(pos:{codon},aa:Met)"]
    for above in (each for each in gene.walk() if each is not cds and _holds(each, cds)):
        _cover(above, cds)


def _has_edited_start(contig: Contig, cds: Feature, code: int) -> bool:
    """Tell whether a given protein begins where no start codon is. A feature table must say so."""
    is_start = contig.bases(cds.parts[:1])[:3] in ambiguous_dna_by_id[code].start_codons
    is_told = cds.lacks_start or cds.phase or "transl_except" in cds.qualifiers
    return str(cds.translation).startswith("M") and not (is_start or is_told)


def _take_stop_codon(contig: Contig, cds: Feature, stops: list[str]) -> None:
    """GTF, and some programs' GFF3, end a CDS before its stop codon."""
    dna, longer = contig.bases(cds.parts)[cds.phase :], cds.parts[-1].moved(last=3)
    if len(dna) % 3 or dna[-3:] in stops or longer.start < 1 or longer.end > len(contig.dna):
        return
    if contig.bases([longer])[-3:] in stops:
        cds.parts[-1] = longer


def _reach_edges(contig: Contig, cds: Feature) -> None:
    """Archives want a partial gene to run to the very end of its contig, or to the gap."""

    def room(end: int, step: int) -> int:
        """Count the bases from an end to the edge or to a gap, if those are fewer than a codon."""
        beyond = range(end + step, end + 4 * step, step)
        is_edge = [not 0 < at <= len(contig.dna) or contig.dna[at - 1] == "N" for at in beyond]
        return is_edge.index(True) if any(is_edge) else 0

    first, last = cds.parts[0], cds.parts[-1]
    before = room(first.start, -1) if first.strand > 0 else room(first.end, 1)
    after = room(last.end, 1) if last.strand > 0 else room(last.start, -1)
    if cds.lacks_start and 0 < before < 3 - cds.phase:
        cds.qualifiers["codon_start"] = [str(cds.phase + before + 1)]
        cds.parts[0] = first.moved(first=before)
    if cds.lacks_end:
        spare = (sum(part.length for part in cds.parts) - cds.phase) % 3
        if after < 3 - spare:
            cds.parts[-1] = cds.parts[-1].moved(last=after)
        # Two bases may be enough to tell a residue, and archives then count it.
        rest = contig.bases(cds.parts)[cds.phase + 3 * len(cds.translation or "") :]
        code = int(cds.first("transl_table") or contig.code)
        if len(rest) == 2 and (residue := _amino_acid(rest + "N", code)) != "X":
            cds.translation = f"{cds.translation}{residue}"


def _holds(feature: Feature, cds: Feature) -> bool:
    return any(each is cds for each in feature.walk())


def _cover(above: Feature, cds: Feature) -> None:
    """Stretch a gene or an mRNA over its CDS, and mark it as partial where it ends with that."""
    if not (above.is_in_order and cds.is_in_order and above.strand == cds.strand):
        return
    margins = cds.start - above.start, above.end - cds.end
    before, after = margins[:: cds.strand]
    above.parts[0] = above.parts[0].moved(first=max(-before, 0))
    above.parts[-1] = above.parts[-1].moved(last=max(-after, 0))
    above.lacks_start |= cds.lacks_start and before <= 0
    above.lacks_end |= cds.lacks_end and after <= 0


def _residues(dna: str, code: int) -> str:
    codons = (dna[at : at + 3] for at in range(0, len(dna) - 2, 3))
    return "".join([_amino_acid(codon, code) for codon in codons])


@cache
def _amino_acid(codon: str, code: int) -> str:
    return str(translate(codon, code))
