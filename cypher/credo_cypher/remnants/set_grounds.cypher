UNWIND $verdicts AS said
MATCH (verdict:Verdict) WHERE elementId(verdict) = said[0]
SET verdict.grounds = said[1]
