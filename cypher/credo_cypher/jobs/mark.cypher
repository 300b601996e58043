// A seed that has failed waits a minute, and twice as long each time, up to four hours.
UNWIND $keys AS key
MATCH (seed:Seed {key: key}) WHERE $failure IS NOT NULL OR seed.failure IS NOT NULL
WITH seed, CASE WHEN $failure IS NULL THEN null WHEN seed.pause > 1e7 THEN seed.pause
  ELSE coalesce(2 * seed.pause, 60000) END AS pause
SET seed.failure = $failure, seed.pause = pause, seed.retry = timestamp() + pause
