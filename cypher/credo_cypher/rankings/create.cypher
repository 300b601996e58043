// include records/by_position
UNWIND $rankings AS row
MATCH (seed:Seed {key: row.key})
MERGE (snapshot:Snapshot)-[:OF]->(seed)
SET snapshot.now = row.snapshot
CREATE (ranking:Ranking)-[:OF]->(seed)
SET ranking = row.properties, ranking.scored = datetime(), ranking.answers = size(row.answers)
WITH records, ranking, row.answers AS answers
CALL (records, ranking, answers) {
  UNWIND answers AS a
  WITH ranking, a, records[a[0]][0] AS record WHERE record IS NOT NULL
  CREATE (ranking)-[:RANKS {
    kind: a[1], rank: a[2], score: a[3], low: a[4], high: a[5], specific: a[6], evidence: a[7],
    basis: a[8]
  }]->(record)
}
RETURN count(ranking) AS written
