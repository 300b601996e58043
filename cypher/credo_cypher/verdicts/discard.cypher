MATCH (verdict:Verdict) WHERE elementId(verdict) IN $elements AND verdict.key IS NULL
DETACH DELETE verdict
