// An EC number that a curator has accepted need not be loaded, and stays.
WITH COLLECT { MATCH (verdict:Verdict {decision: 'accept'}) WHERE verdict.record STARTS WITH 'EC:' RETURN DISTINCT verdict.record } AS accepted
MATCH (record:Orphan:Record) WHERE NOT EXISTS { (record)--() } AND NOT record.id IN accepted
WITH record LIMIT $limit
DELETE record
RETURN count(*) AS done
