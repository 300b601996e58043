MATCH (record:Orphan:Record) WHERE NOT EXISTS { (record)--() }
WITH record LIMIT $limit
DELETE record
RETURN count(*) AS done
