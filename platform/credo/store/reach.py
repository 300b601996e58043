"""Finds the seeds that may reach some records, by following the schema's routes backward."""

from collections.abc import Collection

from credo.model import Schema
from credo.model.routes import reversed_step
from credo.store.connection import Transaction
from credo.store.records import link_types

#: If more records than this lead to one, nearly every seed does.
_MOST = 20_000


def sequences_reaching(transaction: Transaction, schema: Schema, ids: Collection[str]) -> set[str]:
    """Give the keys of the seeds whose scores some records may bear on. It errs toward more."""

    def neighbours(ids: Collection[str], steps: Collection[str]) -> set[str]:
        rows = transaction.run("records/neighbours", link_types(steps), ids=list(ids), most=_MOST)
        return set(rows[0]["ids"])

    backward = [reversed_step(step) for step in schema.steps_of(schema.routes["sequence"])]
    found = level = set(ids)
    while level := neighbours(level, backward) - found:
        if len(found := found | level) >= _MOST:
            return set(transaction.run("seeds/keys")[0]["keys"])
    # A protein is also reached from the seeds that share one of its families.
    families = neighbours(found, ["HAS_DOMAIN", "IN_COG"])
    found |= families | neighbours(families, ())
    return set(transaction.run("seeds/linked_to", ids=list(found))[0]["keys"])
