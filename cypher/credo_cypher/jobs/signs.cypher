// Whatever makes work for the service changes one of these, which Neo4j knows without a scan.
MATCH (graph:Credo {id: 'graph'})
CALL () { MATCH (seed:Seed) RETURN count(seed) AS seeds }
CALL () { MATCH (verdict:Verdict) RETURN count(verdict) AS verdicts }
RETURN graph.revision AS revision, seeds, verdicts, coalesce(graph.verdict_serial, 0) AS serial
