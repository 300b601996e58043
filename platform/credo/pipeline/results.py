"""What another program's results say beside their links: of which proteins, and in what words."""

from collections.abc import Iterable, Iterator

from credo.model import InputError, Link, Record, Ref, TextFile
from credo.model.nomenclature import product_described
from credo.pipeline.hit_checks import QueryFacts
from credo.pipeline.queries import Query
from credo.plugins import find_reader

#: A description is of a whole group of proteins, and only some groups are of one function.
_DESCRIBED = {"confidence": 0.7, "evidence": "IEA"}


def queries_of_results(files: Iterable[TextFile]) -> Iterator[Query]:
    """Yield the proteins that some results are of, with what those state of them."""
    stated: dict[str, QueryFacts] = {}
    descriptions: dict[str, str] = {}
    for file in files:
        format, reader = find_reader(file)
        is_result = False
        for claim in reader.read(file):
            if isinstance(claim, Link) and claim.type != "SAME_AS":
                is_result, name, said = True, claim.subject.name, claim.attributes
                known = stated.setdefault(name, QueryFacts(0, 0, ()))
                if not known.length and said.get("query_length"):
                    checksums = tuple(filter(None, [said.get("query_checksum")]))
                    stated[name] = QueryFacts(0, said["query_length"], checksums)
            elif isinstance(claim, Record) and (text := description_of(claim)):
                descriptions.setdefault(claim.ref.name, text)
                stated.setdefault(claim.ref.name, QueryFacts(0, 0, ()))
        if not is_result:
            raise InputError(f"this is {format}, and it links no query to anything", file.path)
    for name, facts in stated.items():
        yield Query(name, "", descriptions.get(name), stated=facts)


def description_of(record: Record) -> str | None:
    """Give what a program, such as eggNOG-mapper, says of a query in free words."""
    return record.attributes.get("description") if record.ref.type == "Protein" else None


def name_claims(record: Record) -> Iterator[Record | Link]:
    """Claim the name that a query's description holds, if it holds one."""
    if (text := description_of(record)) and (found := product_described(text)):
        yield Record(target := Ref("Product", found.id), {"name": found.name})
        yield Link("HAS_NAME", record.ref, target, _DESCRIBED)
