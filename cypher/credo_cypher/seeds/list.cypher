MATCH (seed:Seed) WHERE seed.key IS NOT NULL AND ($batch IS NULL OR seed.batch = $batch)
// include seeds/columns
