// A user's own server may have other nodes of this label, and those have no run.
MATCH (block:Genome {batch: $batch}) WHERE block.run IS NOT NULL
WITH block LIMIT $limit
DELETE block
RETURN count(*) AS done
