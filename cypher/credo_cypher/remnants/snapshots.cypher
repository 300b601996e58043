UNWIND $keys AS key
MATCH (seed:Seed {key: key})
OPTIONAL MATCH (snapshot:Snapshot)-[:OF]->(seed)
RETURN key, EXISTS { (:Ranking {current: true})-[:OF]->(seed) } AS current,
  snapshot.before AS before, snapshot.now AS now
