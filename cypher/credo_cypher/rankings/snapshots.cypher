UNWIND $keys AS key
MATCH (snapshot:Snapshot)-[:OF]->(:Seed {key: key})
WHERE snapshot.before IS NOT NULL AND snapshot.now IS NOT NULL
RETURN key, snapshot.before AS before, snapshot.now AS now
