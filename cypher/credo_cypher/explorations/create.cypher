MERGE (batch:Batch {name: $batch})
ON CREATE SET batch.path = '', batch.complete = true
MERGE (seed:Seed {key: $key})
ON CREATE SET seed.name = $name, seed.batch = $batch, seed.position = timestamp()
