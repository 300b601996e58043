// Some of a batch's proteins, unless its taxon has been inferred at this revision.
MATCH (batch:Batch {name: $batch}) WHERE coalesce(batch.inferred_at, -1) <> $revision
MATCH (seed:Seed {batch: $batch}) WHERE seed.key IS NOT NULL AND seed.length > 0
WITH seed ORDER BY seed.checksum, seed.name LIMIT $limit
// include seeds/columns
