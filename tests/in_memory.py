"""A graph of a few records that needs no Neo4j, for the tests of scoring."""

from collections import defaultdict

from credo.evidence import sources
from credo.model import standard_schema
from credo.model.records import OwnLink, OwnLinks, Pulled
from credo.model.routes import reversed_step
from credo.options import Settings
from credo.reference.arrays import Reference
from credo.scoring.overrides import override
from credo.scoring.ranker import Ranker
from credo.scoring.sequences import start_of, walk_from
from credo.trust import Rivals

#: A record's type goes by its id's prefix.
TYPES = {"P": "Protein", "G": "Gene", "GO": "GoTerm", "Pfam": "Domain", "COG": "Cog"}
TYPES |= {"Product": "Product", "GeneSymbol": "GeneSymbol", "EC": "Enzyme", "KO": "KeggOrtholog"}
TYPES |= dict.fromkeys(("HAMAP", "NCBIfam", "AntiFam", "PANTHER", "PROSITE"), "Domain")
RIVALS = Rivals(groups=["MATCHES", "SIMILAR_TO"], except_kinds=["protein"])


class Graph:
    """Links are `subject, type, target, probability` and perhaps a code and a qualifier."""

    def __init__(self, *links, presence=None, records=None, frequent=None, sequence=""):
        self.presence, self.records, self.frequent = presence or {}, records or {}, frequent
        self.sequence = sequence
        self.links = defaultdict(list)
        for subject, type, target, chance, *more in links:
            said = (*(chance, *more, None, None)[:3], None, "test", None)
            self.links[subject].append((type, target, *said))
            self.links[target].append((reversed_step(type), subject, *said))

    def pull(self, ids, steps):
        for id in ids:
            type, links = TYPES[id.partition(":")[0]], self.links[id]
            yield Pulled(
                id,
                ["Record", type],
                id,
                self.presence.get(id, 1.0),
                namespace="molecular_function" if type == "GoTerm" else None,
                source="test",
                same=[(x[1], x[0] == "SAME_AS", None) for x in links if "SAME_AS" in x[0]],
                links=[link for link in links if link[0] in steps],
            )._replace(**self.records.get(id, {}))

    def members(self, families):
        return {id: [x[1] for x in self.links[id] if x[0] == "<HAS_DOMAIN"] for id in families}

    def start(self, *links, verdicts=(), beside=()):
        """Begin with a seed's links. Those `beside` are of another seed of its chunk."""
        schema = standard_schema()
        reference = Reference(self, schema, schema.routes["sequence"], self.members, self.frequent)
        seeds = [
            OwnLinks(len(self.sequence) or 100, list(x), self.sequence) for x in (links, beside)
        ]
        walk = walk_from(seeds, reference, sources(), climbing=[v.record for v in verdicts])
        return override(start_of(seeds[0], walk, sources()), verdicts)

    def rank(self, *links, rules=RIVALS, **more):
        ranker = Ranker(rules, Settings(min_score=0))
        return ranker.rank(self.start(*links, **more))

    def scores(self, *links, **more):
        return {answer.id: answer.score for answer in self.rank(*links, **more).answers}


def link(type, target, qr=1.0, **attributes):
    return OwnLink(type, target, 1.0, qr, attributes)
