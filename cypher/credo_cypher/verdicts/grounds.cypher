MATCH (verdict:Verdict) WHERE verdict.key IS NOT NULL AND verdict.grounds IS NOT NULL
RETURN verdict.key AS id, verdict.grounds AS grounds
