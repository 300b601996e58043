"""Cuts and joins proteins, so that a fit learns that a part is not the whole.

No search is run. A piece has the whole's hits, each cut to its stretch and scaled to match.
"""

from collections.abc import Iterator, Sequence
from random import Random

from credo.evaluation.cases import Case
from credo.model.evidence import NEIGHBOUR_LINK
from credo.model.paths import aligned_range
from credo.model.records import OwnLink, OwnLinks

#: One protein in so many gives a piece, and one pair in so many a fusion.
EVERY = 4
#: A piece has a share of its protein between these.
SHARES = 0.1, 0.35
#: A search finds no hit of fewer bits.
FEWEST_BITS = 40
#: A piece that has this share of some homolog may be a protein in its own right.
_ENOUGH = 0.6
_LONGEST_FLANK = 400
#: An alignment runs on into unrelated sequence, on average by this share of its length,
_OVERRUN = 0.4
#: and with this identity there.
_CHANCE_IDENTITY = 25
#: These links hold for a protein as it is, and not for one that it is fused into.
_OF_WHOLES = "MATCHES", NEIGHBOUR_LINK


def pieces_and_fusions(cases: Sequence[Case], rng: int) -> Iterator[Case]:
    """Half of the pieces are set in unrelated sequence."""
    draw = Random(rng)
    drawn = draw.sample(cases, len(cases))
    for number, case in enumerate(drawn[::EVERY]):
        flanks = [draw.randrange(_LONGEST_FLANK) * (number % 2) for _ in range(2)]
        size = round(case.own.length * draw.uniform(*SHARES))
        start = draw.randint(1, case.own.length - size + 1)
        links = [cut for link in case.own.links if (cut := _cut(link, start, start + size - 1))]
        if links and not any(map(_is_whole, links)):
            length, overrun = size + sum(flanks), draw.expovariate(1 / _OVERRUN)
            moved = (_moved(link, flanks[0] + 1 - start) for link in links)
            own = OwnLinks(length, [_run_on(link, overrun, length) for link in moved])
            yield Case(case.seed._replace(name=f"piece of {case.seed.name}"), own, case.known, True)
    for first, second in zip(drawn[1 :: 2 * EVERY], drawn[2 :: 2 * EVERY], strict=False):
        links = [x for x in first.own.links if x.type not in _OF_WHOLES]
        links += (_moved(x, first.own.length) for x in second.own.links if x.type not in _OF_WHOLES)
        seed = first.seed._replace(name=f"{first.seed.name} with {second.seed.name}")
        own = OwnLinks(first.own.length + second.own.length, links)
        yield Case(seed, own, first.known | second.known)


def _cut(link: OwnLink, start: int, end: int) -> OwnLink | None:
    said = link.attributes
    query, target = aligned_range(said, "query"), aligned_range(said, "target")
    if not (link.type == "SIMILAR_TO" and query and target and "bits" in said):
        return None
    first, last, span = max(start, query[0]), min(end, query[1]), query[1] - query[0] + 1
    if (bits := said["bits"] * (last - first + 1) / span) < FEWEST_BITS:
        return None
    stretch = (target[1] - target[0] + 1) / span
    ends = (target[0] + round((at - query[0]) * stretch) for at in (first, last))
    cut = {"bits": bits, "query_start": first, "query_end": last}
    cut |= dict(zip(("target_start", "target_end"), ends, strict=True))
    return link._replace(attributes={"target_length": target[1], **said, **cut})


def _run_on(link: OwnLink, share: float, length: int) -> OwnLink:
    """Lengthen an alignment by some share, as far as both proteins go on."""
    said = dict(link.attributes)
    aligned = said["query_end"] - said["query_start"] + 1
    wanted = round(share * aligned)
    after = max(
        0, min(wanted, length - said["query_end"], said["target_length"] - said["target_end"])
    )
    before = min(wanted - after, said["query_start"] - 1, said["target_start"] - 1)
    for side in ("query", "target"):
        said[f"{side}_start"] -= before
        said[f"{side}_end"] += after
    if "identity" in said:
        added = (before + after) / (aligned + before + after)
        said["identity"] += added * (_CHANCE_IDENTITY - said["identity"])
    return link._replace(attributes=said)


def _is_whole(link: OwnLink) -> bool:
    said = link.attributes
    return bool(said["target_end"] - said["target_start"] >= _ENOUGH * said["target_length"])


def _moved(link: OwnLink, by: int) -> OwnLink:
    ends = {
        end: link.attributes[end] + by
        for end in link.attributes.keys() & {"query_start", "query_end"}
    }
    return link._replace(attributes={**link.attributes, **ends})
