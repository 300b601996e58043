// The verdicts that curators have created in Cypher.
MATCH (verdict:Verdict) WHERE verdict.key IS NULL
RETURN elementId(verdict) AS element, verdict {.*, when: split(toString(verdict.when), '[')[0]} AS said
