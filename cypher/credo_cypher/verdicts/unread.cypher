// The verdicts that curators have created in Cypher.
MATCH (verdict:Verdict) WHERE verdict.key IS NULL
RETURN elementId(verdict) AS element, verdict {.*, when: toString(verdict.when)} AS said
