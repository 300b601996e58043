// A ranking that is out of date becomes the previous one. To score a current one again does not.
UNWIND $keys AS key
MATCH (ranking:Ranking)-[:OF]->(seed:Seed {key: key})
OPTIONAL MATCH (snapshot:Snapshot)-[:OF]->(seed) WHERE NOT ranking.current AND NOT coalesce(snapshot.held, false)
SET snapshot.before = snapshot.now
DETACH DELETE ranking
