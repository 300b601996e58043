"""GO's evidence codes, in the classes that a fit treats alike."""

EXPERIMENTAL = frozenset(
    {"EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"}
)
#: From a paper's authors, a curator's reasoning or a curated phylogeny.
REASONED = frozenset({"TAS", "IC", "IBA"})
#: From computation that a curator has checked, or not traceable.
CHECKED = frozenset({"IBD", "IKR", "IRD", "ISS", "ISO", "ISA", "ISM", "IGC", "RCA", "NAS"})
#: From a program alone.
ELECTRONIC = "IEA"
CURATED = EXPERIMENTAL | REASONED | CHECKED
