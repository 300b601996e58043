MATCH (seed:Seed) WHERE seed.locus_tag = $tag AND ($batch IS NULL OR seed.batch = $batch)
// include seeds/columns
