"""PSI-BLAST at EBI, against Swiss-Prot. Each round is a job of its own."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from credo.model import Claim, Engine, Link, Origin, Ref, strongest
from credo.model.questions import Question, Resembling
from credo.model.services import Batching, Findings, Job, Reply, Service, Topic, Web
from credo_adapters.services import ebi_jobs
from credo_adapters.services.reading import UBIQUITIN, fasta, homolog

_TOOL = "psiblast"
# EBI takes these numbers only as they are spelt here.
_FORM = {
    "database": "uniprotkb_swissprot",
    "expthr": "1.0e-3",
    "psithr": "1.0e-3",
    "scores": "100",
    "alignments": "100",
}
_RANGES = {
    "aligned": "hsp_align_len",
    "query_start": "hsp_query_from",
    "query_end": "hsp_query_to",
    "target_start": "hsp_hit_from",
    "target_end": "hsp_hit_to",
}
_Hits = tuple[Origin, list[Link]]


class PsiBlast(Service):
    source = "PSI-BLAST"
    url = f"{ebi_jobs.EBI_JOBS.url}{_TOOL}/"
    about = "A sequence's homologs in Swiss-Prot, by two rounds of PSI-BLAST at EBI"
    lookups: ClassVar = {"homologs": Batching(5, 10)}
    probes = (UBIQUITIN,)
    needs = ("CREDO_EMAIL",)

    def topics(self, question: Question) -> Iterator[Topic]:
        if isinstance(question, Resembling):
            yield Topic("homologs", question.sequence)

    def homologs(self, web: Web, sequences: list[str]) -> Findings:
        """The first round is a topic of its own, and so is kept even if the second fails."""
        firsts: dict[str, list[Claim]] = {}
        try:
            for sequence, further in web.run({s: _rounds(web, s, firsts) for s in sequences}):
                yield Topic("homologs", sequence), further
        finally:
            yield from ((Topic("first_round", s), claims) for s, claims in firsts.items())


def _rounds(web: Web, sequence: str, firsts: dict[str, list[Claim]]) -> Job[list[Claim]]:
    """Put the hits of the first round in `firsts`, and give those that the second adds."""
    form = {**_FORM, "sequence": fasta([sequence])}

    def hits(id: str, round: int) -> _Hits:
        return ebi_jobs.result(web, _TOOL, id, "json", partial(_read, sequence, round))

    def after_first(id: str) -> list[Claim] | Job[list[Claim]]:
        origin, first = hits(id, 1)
        firsts[sequence] = [origin, *first]
        # A list that is full has no room for what a profile would add.
        if not 0 < len(first) < Engine.MAX_HITS:
            return []

        def after_second(id: str) -> list[Claim]:
            # A profile scores near and far homologs much alike, so the first scores stand.
            known = {link.target for link in first}
            return [origin, *(link for link in hits(id, 2)[1] if link.target not in known)]

        chosen = ebi_jobs.result(web, _TOOL, id, "preselected_ids", lambda reply: reply.text)
        second = {**form, "previousjobid": id, "selectedHits": chosen}
        return ebi_jobs.job(web, _TOOL, second, after_second)

    return ebi_jobs.job(web, _TOOL, form, after_first)


def _read(sequence: str, round: int, reply: Reply) -> _Hits:
    report = reply.json()
    links = []
    for hit in report["hits"]:
        target = Ref("Protein", f"UniProtKB:{hit['hit_acc']}")
        found = [
            homolog(sequence, target, hit.get("hit_len"), {**_alignment(hsp), "round": round})
            for hsp in hit["hit_hsps"]
        ]
        links += [max(found, key=lambda link: link.attributes["bits"])]
    made = next((database.get("created") for database in report.get("dbs", ())), None)
    return Origin(None, made and made[:10]), strongest(links)


def _alignment(hsp: dict[str, Any]) -> dict[str, Any]:
    return {
        "evalue": float(hsp["hsp_expect"]),
        "bits": float(hsp["hsp_bit_score"]),
        "identity": float(hsp["hsp_identity"]),
        **{name: int(hsp[field]) for name, field in _RANGES.items() if field in hsp},
    }
