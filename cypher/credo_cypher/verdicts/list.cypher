MATCH (verdict:Verdict) WHERE verdict.key IS NOT NULL
// include verdicts/columns
