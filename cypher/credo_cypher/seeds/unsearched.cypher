// Which of these seeds have not been compared with the present reference.
UNWIND $keys AS key
MATCH (seed:Seed {key: key}) WHERE coalesce(seed.reference, '') <> $reference
RETURN key, seed.sequence AS sequence, seed.checksum AS checksum,
  seed.supplied AS supplied, seed.engine AS engine
