UNWIND $rankings AS row
MATCH (seed:Seed {key: row.key})
CREATE (ranking:Ranking)-[:OF]->(seed)
SET ranking = row.properties, ranking.scored = datetime()
WITH ranking, row.answers AS answers
UNWIND answers AS a
MATCH (record:Record {id: a[2]})
CREATE (ranking)-[:RANKS {
  kind: a[0], rank: a[1], score: a[4], low: a[5], high: a[6], specific: a[7], evidence: a[8]
}]->(record)
