MATCH (seed:Seed {key: $key})
RETURN seed.query AS query, seed.max_records AS records, seed.max_links AS links,
  coalesce(seed.expanded, []) AS expanded
