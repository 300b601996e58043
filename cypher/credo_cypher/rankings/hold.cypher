// Nobody has asked for what the service has changed, so the previous ranking is held for `diff`.
UNWIND $keys AS key
MATCH (snapshot:Snapshot)-[:OF]->(:Seed {key: key})
WHERE snapshot.before IS NOT NULL AND coalesce(snapshot.held, false) <> $held
SET snapshot.held = $held
