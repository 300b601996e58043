"""Ways to see all that a graph holds, and to wait for a server."""

import json
import time
from collections import Counter

#: Neo4j spells each value and its type itself, so that nothing of the driver's is relied on.
_SPELT = """[key IN COLLECT { UNWIND keys(it) AS key RETURN key ORDER BY key } | [
  key, valueType(it[key]),
  CASE WHEN it[key] IS :: LIST<ANY> THEN toStringList(it[key]) ELSE toString(it[key]) END
]]"""
_NOT_A_LOCK = "NOT (it:Credo AND (it.holder IS NOT NULL OR size(keys(it)) = 1))"


def everything(db):
    """Every node but the locks, every link, every index and every constraint."""
    nodes = {
        row["id"]: (sorted(row["labels"]), row["own"])
        for row in db.cypher(
            f"MATCH (it) WHERE {_NOT_A_LOCK}"
            f" RETURN elementId(it) AS id, labels(it) AS labels, {_SPELT} AS own"
        )
    }
    links = [
        (nodes[row["a"]], row["type"], row["own"], nodes[row["b"]])
        for row in db.cypher(
            "MATCH (a)-[it]->(b)"
            f" RETURN elementId(a) AS a, type(it) AS type, {_SPELT} AS own, elementId(b) AS b"
        )
    ]
    schema = db.cypher("SHOW INDEXES YIELD createStatement, state")
    return Counter(map(json.dumps, (*nodes.values(), *links, *schema)))


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found
