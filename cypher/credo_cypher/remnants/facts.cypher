// The lines of evidence that a dataset still states, under any names of their records. A line
// that begins at a seed has no subject, and needs only its record.
UNWIND $facts AS fact
MATCH (target:Record {id: fact.target})
WHERE fact.subject IS NULL OR EXISTS {
  MATCH (:Record {id: fact.subject})-[:SAME_AS*0..3]-(one)
  WITH DISTINCT one
  MATCH (target)-[:SAME_AS*0..3]-(other)
  WITH DISTINCT one, other
  MATCH (one)-[link]-(other)
  WHERE link.dataset IS NOT NULL AND coalesce(link.evidence, '') = fact.evidence
    AND (link:LACKS_FUNCTION) = fact.denies
}
RETURN collect(fact.line) AS lines
