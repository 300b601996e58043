// What was inferred of a batch's last version does not hold for the next.
MERGE (batch:Batch {name: $batch.name})
SET batch += CASE WHEN batch.run <> $batch.run THEN {inferred_lineage: null, inferred_at: null} ELSE {} END
SET batch += $batch
