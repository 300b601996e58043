MATCH (seed:Seed) WHERE seed.batch IN $batches AND seed.key IS NOT NULL
WITH seed ORDER BY seed.batch, seed.position, seed.key SKIP $skip LIMIT $limit
// include seeds/columns
