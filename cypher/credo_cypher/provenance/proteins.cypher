// What an annotation takes from the seeds themselves.
UNWIND $keys AS key
MATCH (seed:Seed {key: key})
RETURN key, toStringOrNull(seed.description) AS description, coalesce(seed.stops, 0) AS stops,
  CASE WHEN seed.gene_number IS NOT NULL THEN
    [seed.contig, seed.start, seed.end, seed.strand, seed.locus_tag, seed.gene_number, seed.is_partial]
  END AS locus, toStringOrNull(seed.symbol) AS symbol, coalesce(seed.enzymes, []) AS enzymes
