"""Stores, pulls, scores and writes back as one first would: a seed at a time, and a row a link.

The simulation is Louie et al.'s, with a Python integer for each vector of trials. All homologs are
independent, and nothing is explained, so this does less than Credo does.
"""

import random
import time
from collections import defaultdict

import neo4j
import numpy as np

import credo

SAMPLE = 100
#: As many as bring a score of a half within 0.005. Credo runs more where the order needs them.
TRIALS = 38_416
COLUMNS = ("identity", "length", "mismatches", "gaps", "query_start", "query_end")
COLUMNS += ("target_start", "target_end", "evalue", "bits")
STORE = """
CREATE (seed:Plain {name: $name}) WITH seed UNWIND $hits AS hit
MATCH (protein:Record {id: hit.id}) CREATE (seed)-[link:SIMILAR_TO]->(protein) SET link = hit
"""
PULL = """
MATCH (:Plain {name: $name})-[:SIMILAR_TO|HAS_FUNCTION|IS_A|PART_OF*0..]->(node) WITH DISTINCT node
MATCH (node)-[link:SIMILAR_TO|HAS_FUNCTION|IS_A|PART_OF]->(next)
RETURN node.id AS source, next.id AS target, link.qs * link.qr * next.ps * next.pr AS probability
"""
WRITE = """
MATCH (seed:Plain {name: $name}) UNWIND $scores AS row
MATCH (answer:Record {id: row.id}) CREATE (seed)-[:SCORES {score: row.score}]->(answer)
"""


def simulate(rows, generator):
    leaving = defaultdict(list)
    for source, target, probability in rows:
        coins = np.packbits(generator.random(TRIALS) < probability)
        leaving[source].append((target, int.from_bytes(coins)))
    reached, pending = defaultdict(int, {None: (1 << TRIALS) - 1}), [None]
    while pending:
        source = pending.pop()
        for target, coins in leaving[source]:
            if (more := reached[target] | (reached[source] & coins)) != reached[target]:
                reached[target] = more
                pending.append(target)
    return {id: trials.bit_count() / TRIALS for id, trials in reached.items() if id}


def seconds_a_seed(folder, proteome, table):
    """Time a random sample of the proteins, after as many others to warm up."""
    hits = defaultdict(list)
    for query, target, *figures in map(str.split, table.open()):
        said = dict(zip(COLUMNS, map(float, figures), strict=True))
        said |= {"id": f"UniProtKB:{target}", "qs": 1.0, "qr": 1 / (1 + (40 / said["bits"]) ** 3)}
        hits[query].append(said)
    names = [line[1:].split()[0] for line in proteome.open() if line[0] == ">"]
    address, generator = credo.connect(folder).server.start(), np.random.default_rng(0)
    with neo4j.GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver:
        for number, name in enumerate(random.Random(0).sample(names, 2 * SAMPLE)):
            if number == SAMPLE:
                started = time.perf_counter()
            driver.execute_query(STORE, name=name, hits=hits[name])
            scores = simulate(driver.execute_query(PULL, name=name).records, generator)
            rows = [{"id": id, "score": score} for id, score in scores.items() if score >= 0.1]
            driver.execute_query(WRITE, name=name, scores=rows)
        seconds = time.perf_counter() - started
        driver.execute_query("MATCH (seed:Plain) DETACH DELETE seed")
    return seconds / SAMPLE
