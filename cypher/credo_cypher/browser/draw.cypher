MATCH (seed:Seed {key: $key}) OPTIONAL MATCH (record:Record) WHERE record.id IN $ids RETURN seed, record
