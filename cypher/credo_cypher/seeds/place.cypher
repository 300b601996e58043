MATCH (batch:Batch {name: $batch})
SET batch.inferred_lineage = $lineage, batch.inferred_at = $revision
