// Each record is looked up once, and the answers name theirs by position.
UNWIND range(0, size($ids) - 1) AS i
OPTIONAL MATCH (record:Record {id: $ids[i]})
WITH record ORDER BY i
WITH collect([record]) AS records
UNWIND $rankings AS row
MATCH (seed:Seed {key: row.key})
MERGE (snapshot:Snapshot)-[:OF]->(seed)
SET snapshot.now = row.snapshot
CREATE (ranking:Ranking)-[:OF]->(seed)
SET ranking = row.properties, ranking.scored = datetime(), ranking.answers = size(row.answers)
WITH records, ranking, row.answers AS answers
UNWIND answers AS a
WITH ranking, a, records[a[0]][0] AS record WHERE record IS NOT NULL
CREATE (ranking)-[:RANKS {
  kind: a[1], rank: a[2], score: a[3], low: a[4], high: a[5], specific: a[6], evidence: a[7],
  basis: a[8]
}]->(record)
