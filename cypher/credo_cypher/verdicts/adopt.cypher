UNWIND $keys AS pair
MATCH (verdict:Verdict) WHERE elementId(verdict) = pair[0] AND verdict.key IS NULL
SET verdict.key = pair[1]
