MATCH (seed:Seed) WHERE seed.batch ENDS WITH $staged
RETURN DISTINCT seed.batch AS batch
