UNWIND $keys AS key
MATCH (snapshot:Snapshot)-[:OF]->(:Seed {key: key})
REMOVE snapshot.before, snapshot.held
