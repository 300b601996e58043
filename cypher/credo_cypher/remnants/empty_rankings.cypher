// The ranking itself stays, as it has the settings with which it is to be made again.
UNWIND $keys AS key
MATCH (result:Ranking|Snapshot)-[:OF]->(:Seed {key: key})
REMOVE result.now, result.stopped, result.paths
WITH result WHERE result:Ranking
SET result.note = $note
FOREACH (answer IN [(result)-[answer:RANKS]->() | answer] | DELETE answer)
