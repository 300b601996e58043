MERGE (batch:Batch {name: $name})
SET batch.path = $path, batch.complete = $complete
