"""Libraries of protein families in HMMER 3's text format, such as Pfam-A."""

import io
import zlib
from collections.abc import Iterator

from credo.model import Claim, InputError, Reader, Record, TextFile
from credo_adapters.files.alignments import family

#: Three lines for each position of a model as long as the longest protein.
_MAX_LINES = 310_000


class HmmLibrary(Reader):
    """Each family becomes a record, and its model is stored for queries to be scanned against."""

    def recognises(self, file: TextFile) -> bool:
        return file.head[0].startswith(("HMMER3/", "HMMER2"))

    def read(self, file: TextFile) -> Iterator[Claim]:
        if file.head[0].startswith("HMMER2"):
            raise InputError("these are HMMER 2 models; convert them with hmmconvert", file.path, 1)
        lines: list[str] = []
        for line in file:
            if line.startswith("//"):
                yield _family(file, "".join([*lines, "//\n"]).encode(), file.line - len(lines))
                lines = []
            elif lines or line.strip():
                lines.append(line)
                if len(lines) > _MAX_LINES:
                    raise file.error(f"a model may have at most {_MAX_LINES:,} lines")
        if lines:
            raise file.error("the file is cut short: its last model does not end with //")


def _family(file: TextFile, text: bytes, line: int) -> Record:
    from pyhmmer.plan7 import HMMFile

    try:
        with HMMFile(io.BytesIO(text)) as models:
            (hmm,) = models
    except (ValueError, EOFError) as error:
        raise InputError(
            f"HMMER cannot read the model that starts here ({error})", file.path, line
        ) from error
    if not hmm.alphabet.is_amino():
        raise InputError(
            "this is a model of nucleotides, not of proteins", file.path, line, hmm.name
        )
    type, ref = family(hmm.accession or hmm.name)
    # A profile of KOfam has only its id for a name, which must not displace another source's.
    is_nameless = type == "IN_ORTHOLOG" and not hmm.description
    names = {} if is_nameless else {"name": hmm.description or hmm.name, "symbol": hmm.name}
    return Record(ref, {**names, "length": hmm.M, "hmm": zlib.compress(text, 1)})
