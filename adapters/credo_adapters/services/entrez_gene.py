"""Entrez Gene: genes, with their proteins, GO terms and OMIM numbers."""

from collections.abc import Iterator
from typing import Any, ClassVar

from credo.model import Claim, Link, Record, Ref, standard_schema
from credo.model.questions import About, Constraint, Matching, Question
from credo.model.services import Batching, Findings, PassingError, Reply, Service, Topic, Web
from credo_adapters.files.evidence import read_qualifier
from credo_adapters.files.xml_stream import Element
from credo_adapters.services import entrez
from credo_adapters.services.entrez import text
from credo_adapters.services.reading import accession, present, search_terms

MAX_MATCHES = 200

_SEARCHES = {
    "symbol": ("{}[Gene Name]", "{}[Gene Name]"),
    "synonyms": ("{}[Gene Name]", "{}[Gene Name]"),
    "locus_tag": ("{}[Gene Name]", "{}[Gene Name]"),
    "name": ("{}[Gene Full Name]", "{}[Title]"),
    "taxon": ("{}[Taxonomy ID]", "{}[Taxonomy ID]"),
    "organism": ("{}[Organism]", "{}[Organism]"),
}
_COMMENTS = "Gene-commentary_comment/Gene-commentary"
_TAG = "Dbtag_tag/Object-id/*"


class EntrezGene(Service):
    source = "Entrez Gene"
    url = entrez.EUTILS.url
    about = "Genes, with their RefSeq proteins, GO terms and OMIM phenotypes"
    # One gene's full record can have tens of megabytes.
    lookups: ClassVar = {"search": Batching(1, 2), "summary": Batching(200), "record": Batching(5)}
    probes = (
        Matching("Gene", (Constraint("symbol", "TP53"), Constraint("taxon", "9606"))),
        About("NCBIGene:4747", "Gene", frozenset({"ENCODES"})),
    )

    def topics(self, question: Question) -> Iterator[Topic]:
        if terms := search_terms(question, "Gene", _SEARCHES):
            yield Topic("search", " AND ".join(terms))
        if id := accession(question, "NCBIGene"):
            yield Topic("summary", id)
        if id := accession(question, "NCBIGene", "ENCODES", "HAS_FUNCTION", "ASSOCIATED_WITH"):
            yield Topic("record", id)

    def search(self, web: Web, terms: list[str]) -> Findings:
        for term in terms:
            if ids := entrez.search(web, "gene", f"{term} AND alive[prop]", MAX_MATCHES):
                yield from self.summary(web, ids, exist=True)

    def summary(self, web: Web, ids: list[str], *, exist: bool = False) -> Findings:
        """An id that is unknown and one that fails get the same error, unless it must `exist`."""

        def read(reply: Reply) -> list[tuple[Topic, list[Claim]]]:
            result = entrez.read_json(reply, "result")
            if exist and any("error" in result[id] for id in ids):
                raise PassingError("it has no summary of a gene that it has just found")
            return [(Topic("summary", id), list(_summary(result[id]))) for id in result["uids"]]

        request = entrez.request("esummary", db="gene", id=",".join(ids), retmode="json")
        yield from web.fetch(request, read)

    def record(self, web: Web, ids: list[str]) -> Findings:
        yield from entrez.fetch_records(web, ids, "Entrezgene", _record, db="gene")


def _gene(id: object) -> Ref:
    return Ref("Gene", f"NCBIGene:{id}")


def _summary(summary: dict[str, Any]) -> Iterator[Claim]:
    if "error" in summary:
        return
    gene = _gene(summary["uid"])
    if str(summary.get("currentid") or 0) not in ("0", summary["uid"]):
        yield Link("SAME_AS", gene, _gene(summary["currentid"]), {})
        return
    # The MIM number of a summary is that of OMIM's entry on the gene, which is no phenotype.
    yield Record(
        gene,
        present(
            name=summary["description"] or summary["name"],
            symbol=summary["name"],
            synonyms=list(filter(None, summary.get("otheraliases", "").split(", "))),
            organism=summary["organism"].get("scientificname"),
            taxon=int(summary["organism"]["taxid"]),
            omim=next(iter(summary.get("mim", ())), None),
        ),
    )


def _record(element: Element) -> tuple[Topic, list[Claim]]:
    id = str(int(text(element, "Entrezgene_track-info/Gene-track/Gene-track_geneid")))
    gene, claims = _gene(id), list[Claim]()
    for section in element.iterfind("Entrezgene_properties/Gene-commentary"):
        if text(section, "Gene-commentary_heading") == "GeneOntology":
            claims += _functions(gene, section)
    for section in element.iterfind("Entrezgene_comments/Gene-commentary"):
        match text(section, "Gene-commentary_heading"):
            case "RefSeq Status":
                claims.append(
                    Record(gene, {"status": text(section, "Gene-commentary_label").lower()})
                )
            case "Phenotypes":
                claims += _phenotypes(gene, section)
            case "NCBI Reference Sequences (RefSeq)":
                claims += _proteins(gene, section)
    # A gene that is not RefSeq's own, as a bacterium's, has its protein only on its locus.
    for locus in element.iterfind("Entrezgene_locus"):
        claims += _proteins(gene, locus)
    for tag in element.iterfind("Entrezgene_gene/Gene-ref/Gene-ref_db/Dbtag"):
        name = f"{text(tag, 'Dbtag_db')}:{text(tag, _TAG)}"
        known = standard_schema().namespaces.recognise(name, ("Gene",))
        if known and known.type == "Gene" and known.id != gene.name:
            claims.append(Link("SAME_AS", Ref("Gene", name), gene, {}))
    return Topic("record", id), claims


def _tagged(element: Element, database: str) -> Iterator[tuple[Element, str]]:
    for source in element.iter("Other-source"):
        if text(source, "Other-source_src/Dbtag/Dbtag_db") == database:
            yield source, text(source, f"Other-source_src/Dbtag/{_TAG}")


def _functions(gene: Ref, section: Element) -> Iterator[Link]:
    for source, number in _tagged(section, "GO"):
        denied, qualifier = read_qualifier(text(source, "Other-source_pre-text"))
        evidence = text(source, "Other-source_post-text").removeprefix("evidence:").strip()
        yield Link(
            "LACKS_FUNCTION" if denied else "HAS_FUNCTION",
            gene,
            Ref("GoTerm", f"GO:{int(number):07}"),
            present(evidence=evidence or "NR", qualifier=qualifier),
        )


def _phenotypes(gene: Ref, section: Element) -> Iterator[Claim]:
    for comment in section.iterfind(_COMMENTS):
        for _, number in _tagged(comment, "MIM"):
            phenotype = Ref("Phenotype", f"OMIM:{number}")
            yield Record(phenotype, present(name=text(comment, "Gene-commentary_heading")))
            yield Link("ASSOCIATED_WITH", gene, phenotype, {})


def _proteins(gene: Ref, section: Element) -> Iterator[Link]:
    for product in section.iterfind(".//Gene-commentary_products/Gene-commentary"):
        name = text(product, "Gene-commentary_accession")
        if standard_schema().namespaces.recognise(name, ("Protein",)):
            yield Link("ENCODES", gene, Ref("Protein", name), {})
