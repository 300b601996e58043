MATCH (batch:Batch {name: $batch})
RETURN coalesce(batch.inferred_lineage, []) AS lineage
