"""Hits to predicted and solved structures, as Foldseek and searches of AlphaFold DB report them."""

import re
from typing import Any

from credo.model.identifiers import ALPHAFOLD

#: AlphaFold DB models a long protein in fragments, which start so many residues apart.
_FRAGMENT_STEP = 200
#: Foldseek names a target after its structure's file, or after an assembly of the PDB.
_STRUCTURE = re.compile(r"-model_v\d|-assembly\d|\.(?:pdb|cif)(?:\.gz)?(?:_\w+)?$")


def adapt_to_structure(target: str, alignment: dict[str, Any]) -> None:
    """Make a hit to a model one to the whole protein, and keep Foldseek's bits apart.

    They are on another scale than those of sequences.
    """
    if model := ALPHAFOLD.fullmatch(target):
        alignment.pop("target_length", None)
        for end in alignment.keys() & {"target_start", "target_end"}:
            alignment[end] += _FRAGMENT_STEP * (int(model[2]) - 1)
    if _STRUCTURE.search(target) and "bits" in alignment:
        alignment["structure_bits"] = alignment.pop("bits")
