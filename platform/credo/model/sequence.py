"""What is stored with a protein sequence."""

import hashlib
from typing import Any


def sequence_properties(sequence: str) -> dict[str, Any]:
    """The checksum is the MD5 that UniParc and InterProScan also use to find a sequence."""
    checksum = hashlib.md5(sequence.encode(), usedforsecurity=False).hexdigest()
    return {"sequence": sequence, "length": len(sequence), "checksum": checksum}


#: The checksum of a seed that has no sequence, and of which none is stated.
NO_SEQUENCE = sequence_properties("")["checksum"]
