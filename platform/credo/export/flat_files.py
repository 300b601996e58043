"""GenBank and EMBL files, written with Biopython."""

import warnings
from collections.abc import Iterable
from typing import Any, TextIO

from Bio import BiopythonWarning, SeqIO
from Bio.Seq import Seq
from Bio.SeqFeature import (
    AfterPosition,
    BeforePosition,
    CompoundLocation,
    SeqFeature,
    SimpleLocation,
)
from Bio.SeqRecord import SeqRecord

from credo.cells import printable
from credo.export.archive import MARKS, for_archive
from credo.export.provenance import Provenance
from credo.genome.features import STANDARD, Contig, Feature, Part
from credo.model.nomenclature import in_ascii


def write_flat(contigs: Iterable[Contig], out: TextIO, format: str, provenance: Provenance) -> None:
    """Write an entry for each contig, as `genbank` or `embl`."""
    with warnings.catch_warnings():
        # Assemblers' names are longer than GenBank's first line was made for.
        warnings.simplefilter("ignore", BiopythonWarning)
        SeqIO.write((_record(contig, format, provenance) for contig in contigs), out, format)


def _record(contig: Contig, format: str, provenance: Provenance) -> SeqRecord:
    source = {"organism": ["unidentified"], "mol_type": ["genomic DNA"]} | contig.source
    division = "UNC" if format == "embl" else "UNA"
    said: dict[str, Any] = {
        "molecule_type": "genomic DNA" if format == "embl" else "DNA",
        "topology": "circular" if contig.is_circular else "linear",
        "data_file_division": division,
        "date": provenance.day.strftime("%d-%b-%Y").upper(),
        "organism": source["organism"][0],
        "source": source["organism"][0],
        "comment": in_ascii(printable(f"Annotated by {provenance}")),
    }
    whole = Feature("source", [Part(1, len(contig.dna))])
    features = [SeqFeature(_location(whole), "source", qualifiers=source)]
    features += (_feature(each) for top in contig.features for each in top.walk())
    description = in_ascii(printable(contig.description)) or source["organism"][0]
    return SeqRecord(
        Seq(contig.dna), contig.name, contig.name, description, features=features, annotations=said
    )


def _feature(feature: Feature) -> SeqFeature:
    said: dict[str, Any] = for_archive(feature)
    said |= {mark: [None] for mark in MARKS if mark in said}
    if feature.key == "CDS":
        said.setdefault("codon_start", ["1"])
        if said["transl_table"] == [str(STANDARD)]:
            del said["transl_table"]
    if "note" in said:
        said["note"] = ["; ".join(said["note"])]
    if feature.translation:
        said["translation"] = [feature.translation]
    return SeqFeature(_location(feature), feature.key, qualifiers=said)


def _location(feature: Feature) -> Any:
    places = []
    for number, (start, end, strand) in enumerate(feature.parts, 1):
        open_ends = (
            feature.lacks_start and number == 1,
            feature.lacks_end and number == len(feature.parts),
        )
        left, right = open_ends[::strand]
        ends = (
            BeforePosition(start - 1) if left else start - 1,
            AfterPosition(end) if right else end,
        )
        places.append(SimpleLocation(*ends, strand))
    return CompoundLocation(places) if places[1:] else places[0]
