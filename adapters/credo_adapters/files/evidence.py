"""Evidence codes and qualifiers, which several formats share."""

import re
from functools import lru_cache

#: The classes of the Evidence and Conclusion Ontology that stand for GO's codes.
_CODES = {
    "ECO:0000269": "EXP",
    "ECO:0000314": "IDA",
    "ECO:0000353": "IPI",
    "ECO:0000315": "IMP",
    "ECO:0000316": "IGI",
    "ECO:0000270": "IEP",
    "ECO:0006056": "HTP",
    "ECO:0007005": "HDA",
    "ECO:0007001": "HMP",
    "ECO:0007003": "HGI",
    "ECO:0007007": "HEP",
    "ECO:0000318": "IBA",
    "ECO:0000319": "IBD",
    "ECO:0000320": "IKR",
    "ECO:0000321": "IRD",
    "ECO:0000250": "ISS",
    "ECO:0000266": "ISO",
    "ECO:0000247": "ISA",
    "ECO:0000255": "ISM",
    "ECO:0000317": "IGC",
    "ECO:0000245": "RCA",
    "ECO:0000304": "TAS",
    "ECO:0000303": "NAS",
    "ECO:0000305": "IC",
    "ECO:0000307": "ND",
    "ECO:0000501": "IEA",
    "ECO:0007669": "IEA",
    "ECO:0000256": "IEA",
    "ECO:0000265": "IEA",
    "ECO:0000363": "IEA",
    "ECO:0000366": "IEA",
    "ECO:0000322": "IEA",
    "ECO:0000323": "IEA",
    # UniProt's own, for what a program has imported, matched or predicted.
    "ECO:0000313": "IEA",
    "ECO:0000259": "IEA",
    "ECO:0008006": "IEA",
}
#: GPAD 2.0 gives a relation by its id in the Relation Ontology.
_RELATIONS = {
    "ro:0002327": "enables",
    "ro:0002326": "contributes_to",
    "ro:0002331": "involved_in",
    "ro:0002263": "acts_upstream_of",
    "ro:0004034": "acts_upstream_of_positive_effect",
    "ro:0004035": "acts_upstream_of_negative_effect",
    "ro:0002264": "acts_upstream_of_or_within",
    "ro:0004032": "acts_upstream_of_or_within_positive_effect",
    "ro:0004033": "acts_upstream_of_or_within_negative_effect",
    "ro:0001025": "located_in",
    "ro:0002432": "is_active_in",
    "ro:0002325": "colocalizes_with",
    "bfo:0000050": "part_of",
}

#: Marks a match that passed the cut-off which the family's own curators set.
CURATED = {"threshold": "curated"}
#: Marks a match to a KEGG ortholog whose threshold is not known. Related orthologs also match with
#: strong e-values, and a confidence is the one doubt that every trust profile heeds.
UNJUDGED = {"confidence": 0.5}

_PLAIN = frozenset({"enables", "involved_in", "located_in", "is_active_in", "part_of"})


def evidence_code(text: str) -> str:
    code = text.upper()
    return _CODES.get(code, code)


@lru_cache(maxsize=1024)
def read_qualifier(text: str) -> tuple[bool, str]:
    """Tell whether a qualifier denies its annotation, and give its relation.

    Of several relations the weakest counts, so `contributes_to|enables` is not plain function.
    """
    words = [_RELATIONS.get(word, word) for word in map(str.strip, text.lower().split("|"))]
    words = [re.sub(r"^not[_:-]\s*", "not ", word) for word in words]
    denied = any(word == "not" or word.startswith("not ") for word in words)
    relations = [word.removeprefix("not ").replace(" ", "_") for word in words if word != "not"]
    return denied, min(filter(None, relations), key=_PLAIN.__contains__, default="")
