// The last ranking of each seed becomes the previous one of its namesake in a new version.
MATCH (old:Seed {batch: $batch})<-[:OF]-(snapshot:Snapshot)
WITH old.name + '' AS name, snapshot
MATCH (new:Seed {batch: $to}) WHERE new.name + '' = name
CALL (new, snapshot) {
  WITH new, CASE WHEN snapshot.held THEN snapshot.before ELSE coalesce(snapshot.now, snapshot.before) END AS before
  CREATE (:Snapshot {before: before})-[:OF]->(new)
} IN TRANSACTIONS OF 5000 ROWS
