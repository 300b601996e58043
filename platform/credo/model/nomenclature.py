"""One spelling for each product name and gene symbol, so that homologs which agree add up.

The rules follow the International Protein Nomenclature Guidelines of EMBL-EBI, NCBI, PIR and SIB.

>>> product("Putative DNA gyrase, B chain (EC 5.99.1.3)")
Product(name='DNA gyrase subunit B', is_doubtful=True)
"""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

#: Anything longer is a description.
MAX_NAME = 200

_GREEK = re.compile("[\u0391-\u03c9]")
_DOUBT = re.compile(
    r"\b(putative|predicted|probable|possible|^potential|hypothetical|uncharacteri[sz]ed)\b", re.I
)
_SAYS_SOMETHING = re.compile(
    r"(?<![A-Za-z])(?!(?:protein|unknown|unnamed|function|product|domain|containing|family|like"
    r"|related|gene|orf|open|reading|frame|and|the|small|expressed)\b)[a-z]{3,}|[A-Z]ase\b"
    r"|\w (?:family|domain-containing) protein|\w-(?:like|related) protein"
    r"|^protein [A-Z][\w()-]{2,}$"
    r"|^(?!ORF)[A-Z]{3,} protein \d{1,2}$|[A-Z]ases\b|^\w+ protein [A-Z][a-z]{2}[A-Z]+$"
)
_PARTICULAR = re.compile(r" (?:[A-Z][a-z]{2}[A-Z]\d*|[A-Z][a-z]{2}|\d{1,2}|\(.*\))$")
_PART = re.compile(r"\b(?:subunit|chain|component|factor|protein|type|class|family|member|and)$")
_KEY_WORD = re.compile(r"\([+-]\)|[a-z]+|\d+|'+")
_PROKARYOTIC = re.compile(r"[a-z]{3}.*|[A-Z][a-z]{2}[A-Z]+\d*")
_SYMBOL = re.compile(r"[A-Za-z][\w.()'-]{0,29}", re.ASCII)
_LOCUS_TAG = re.compile(r".*(?:\d{4}|_\w*\d{3}).*|Y[A-P][LR]\d{3}[CW].*|(?i:orf)\d*")
_MEMBERSHIP = re.compile(r"Belongs to the ([^.()]{2,60}?)(?: \(.*?\))? (?:super)?family(?:\..*)?")
_ACCESSION = re.compile(r"^(?:(?:COG\d{4}|PFAM|TIGRFAM|SMART)\b[:,]? ?)+")
_SENTENCE = re.compile(
    r"^[A-Z][a-z]+(?<!ase)s |\b(?:the|an?|that|to|is|are|may|in|for|with|by|and|or|activity)\b"
    r"|(?i:\b(?:domain|termin\w+|region|motif|repeats?|fold)\b)"
)
_NOUN = re.compile(
    r"(?:ase|[a-z]{3}in|porter|[st]or|enzyme|subunit|chaperone|channel|pump|component)"
    r"(?: \S*[A-Z\d]\S*| alpha| beta| gamma| delta)?$"
)
_MOST_WORDS = 7


class Product(NamedTuple):
    name: str
    #: Whether its source called it putative, probable or the like.
    is_doubtful: bool = False

    @property
    def id(self) -> str:
        """Letter case and punctuation make no other name."""
        return "Product:" + "_".join(_KEY_WORD.findall(self.name.lower()))

    @property
    def parent(self) -> "Product | None":
        """A `sensor histidine kinase KdpD` is a `sensor histidine kinase`."""
        general = _PARTICULAR.sub("", self.name)
        is_part = _PART.search(general) and not re.search(r"\w \w+ protein$", general)
        if general != self.name and not is_part and _SAYS_SOMETHING.search(general):
            return Product(general)
        return next(
            (Product(n) for n, fits in _classes() if n != self.name and fits(self.name)), None
        )

    @property
    def is_class(self) -> bool:
        """Whether it is as true of any member of a large family, as `transposase` is."""
        return self.name in _table()["classes"] or self.name in _table()["words"]["general"]


@lru_cache(maxsize=200_000)
def product(text: str) -> Product | None:
    """Tidy a protein's description. One that names nothing, or is no name at all, gives None."""
    if len(text) > 2 * MAX_NAME:
        return None
    name = in_ascii(" ".join(text.split()))
    is_doubtful = bool(_DOUBT.search(name))
    name = _DOUBT.sub("", name) if is_doubtful else name
    for pattern, replacement in _rules():
        name = pattern.sub(replacement, name)
    name = _in_lower_case(name)
    if len(name) > MAX_NAME or re.search(r"[=|#@%<>]", name) or not _SAYS_SOMETHING.search(name):
        return None
    is_only_a_symbol = re.fullmatch(r"protein \w+", name)
    return None if is_doubtful and is_only_a_symbol else Product(name, is_doubtful)


def product_described(text: str) -> Product | None:
    """Take the name out of a free description, such as eggNOG's. A sentence gives None.

    >>> product_described("Belongs to the EPSP synthase family. MurA subfamily").name
    'EPSP synthase family protein'
    """
    if family := _MEMBERSHIP.fullmatch(text):
        return product(f"{family[1]} family protein")
    found = None if _SENTENCE.search(text) else product(_ACCESSION.sub("", text))
    if not found or re.fullmatch(r"[a-z]+ protein", found.name):
        return None
    return found if found.name.count(" ") < _MOST_WORDS and _NOUN.search(found.name) else None


@lru_cache(maxsize=200_000)
def gene_symbol(text: str) -> str | None:
    """Give `gyrB` for a prokaryote's symbol and `TP53` for any other. A locus tag gives None."""
    symbol = re.sub(r"_\d\d?$", "", text.strip())
    if not _SYMBOL.fullmatch(symbol) or _LOCUS_TAG.fullmatch(symbol):
        return None
    return symbol[0].lower() + symbol[1:] if _PROKARYOTIC.fullmatch(symbol) else symbol.upper()


def in_ascii(text: str) -> str:
    """Spell out Greek letters, and drop accents."""
    if text.isascii():
        return text
    text = _GREEK.sub(lambda letter: unicodedata.name(letter[0], "?").split()[-1].lower(), text)
    text = re.sub("[\u2010-\u2015\u2192\u2212]", "-", re.sub("[\u2019\u2032]", "'", text))
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def _in_lower_case(name: str) -> str:
    """Short words with a capital are mostly symbols, as `Clp` and `Ras` are."""
    words = _table()["words"]

    def lower(word: re.Match[str]) -> str:
        is_ordinary = len(word[0]) > 3 or word[0] in words["short"]
        return word[0].lower() if is_ordinary and word[0] not in words["proper"] else word[0]

    is_shouted = name.isupper() and len(name) > len("KASIII")
    return re.sub(r"\b[A-Z]{6,}\b" if is_shouted else r"\b[A-Z][a-z]+\b", lower, name)


@cache
def _rules() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(old), new) for group in _table()["rules"].values() for old, new in group]


@cache
def _classes() -> list[tuple[str, Callable[[str], object]]]:
    return [(name, re.compile(pattern).search) for name, pattern in _table()["classes"].items()]


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files("credo.model").joinpath("nomenclature.toml").read_text("utf-8"))
