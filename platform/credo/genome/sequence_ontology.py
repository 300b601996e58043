"""Between GFF3's types of feature, which are the Sequence Ontology's, and the INSDC's keys."""

from credo.genome.features import PRODUCTS, Feature, Qualifiers

_KEYS = {
    "transcript": "misc_RNA",
    "primary_transcript": "precursor_RNA",
    "mobile_genetic_element": "mobile_element",
    "origin_of_replication": "rep_origin",
    "regulatory_region": "regulatory",
    "signal_peptide": "sig_peptide",
    "sequence_feature": "misc_feature",
}
_TYPES = {key: type for type, key in _KEYS.items()}
_ALIKE = frozenset({"gene", "repeat_region", "gap", "oriT", "stem_loop", "operon", *PRODUCTS})
_SYNONYMS = {"oriC": "rep_origin", "oriV": "rep_origin", "pseudogenic_transcript": "misc_RNA"}
_SYNONYMS |= dict.fromkeys(("CRISPR", "direct_repeat", "tandem_repeat", "repeat"), "repeat_region")
_RNA_CLASSES = frozenset(
    {"antisense_RNA", "guide_RNA", "lncRNA", "miRNA", "piRNA", "ribozyme", "RNase_MRP_RNA"}
    | {"RNase_P_RNA", "scRNA", "siRNA", "snoRNA", "snRNA", "SRP_RNA", "telomerase_RNA", "Y_RNA"}
)
_REGULATORS = frozenset({"riboswitch", "promoter", "terminator", "enhancer", "attenuator"})


def key_of(type: str) -> tuple[str, Qualifiers]:
    """Give the key for a type, and the qualifiers that say what the key leaves unsaid."""
    if type in _ALIKE or type in _TYPES:
        return type, {}
    if key := _KEYS.get(type) or _SYNONYMS.get(type):
        return key, {}
    if (kind := type.replace("lnc_RNA", "lncRNA")) in _RNA_CLASSES:
        return "ncRNA", {"ncRNA_class": [kind]}
    if type in _REGULATORS:
        return "regulatory", {"regulatory_class": [type]}
    is_transcript = type.endswith(("RNA", "transcript", "gene_segment"))
    return "misc_RNA" if is_transcript else "misc_feature", {"note": [type.replace("_", " ")]}


def type_of(feature: Feature) -> str:
    """A pseudogene stays a `gene`, marked `pseudo`, as the ontology gives it no CDS otherwise."""
    return feature.key if feature.key in _ALIKE else _TYPES.get(feature.key, "sequence_feature")
