MATCH (seed:Seed {batch: $batch})
WITH seed LIMIT $limit
SET seed.batch = $to
RETURN count(*) AS done
