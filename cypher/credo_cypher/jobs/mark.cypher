UNWIND $keys AS key
MATCH (seed:Seed {key: key}) WHERE $failure IS NOT NULL OR seed.failure IS NOT NULL
SET seed.failure = $failure, seed.retry = CASE WHEN $failure IS NOT NULL THEN timestamp() + 60000 END
