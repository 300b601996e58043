// The last ranking of each seed becomes the previous one of its namesake in a new version.
MATCH (old:Seed {batch: $batch})<-[:OF]-(snapshot:Snapshot)
WITH old.name + '' AS name, snapshot
MATCH (new:Seed {batch: $to}) WHERE new.name + '' = name
CALL {
  WITH new, snapshot
  CREATE (:Snapshot {before: coalesce(snapshot.now, snapshot.before)})-[:OF]->(new)
} IN TRANSACTIONS OF 5000 ROWS
