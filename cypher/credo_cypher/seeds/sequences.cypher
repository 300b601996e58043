UNWIND $keys AS key
MATCH (seed:Seed {key: key})
RETURN collect([key, coalesce(seed.sequence, '')]) AS sequences
