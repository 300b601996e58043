"""What is stored with a protein sequence."""

import hashlib
from typing import Any


def sequence_properties(sequence: str) -> dict[str, Any]:
    """The checksum is the MD5 that UniParc and InterProScan also use to find a sequence."""
    checksum = hashlib.md5(sequence.encode(), usedforsecurity=False).hexdigest()
    return {"sequence": sequence, "length": len(sequence), "checksum": checksum}
