MERGE (batch:Batch {name: $batch.name})
SET batch += $batch
