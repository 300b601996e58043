UNWIND $rankings AS row
MATCH (seed:Seed {key: row.key})
MERGE (snapshot:Snapshot)-[:OF]->(seed)
SET snapshot.now = row.snapshot
CREATE (ranking:Ranking)-[:OF]->(seed)
SET ranking = row.properties, ranking.scored = datetime()
WITH ranking, row.answers AS answers
UNWIND answers AS a
MATCH (record:Record {id: a[2]})
CREATE (ranking)-[:RANKS {
  kind: a[0], rank: a[1], score: a[3], low: a[4], high: a[5], specific: a[6], evidence: a[7],
  basis: a[8]
}]->(record)
