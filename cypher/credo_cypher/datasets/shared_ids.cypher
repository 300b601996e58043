// The other datasets that link or give the sequence of a private id as this one does too, unless
// both give the sequence, which then settles whether they mean one protein.
MATCH (record:Record) WHERE record.id STARTS WITH 'local:' AND (record:Protein OR record:Gene)
WITH record, [(record)<-[claim:DESCRIBES]-(giver)
  WHERE claim.checksum IS NOT NULL AND giver.key IN $others + $key | giver.key] AS givers,
  [(record)-[link]->() WHERE link.dataset = $key | type(link)] AS ours
WHERE size(ours) > 0 OR $key IN givers
UNWIND [giver IN givers | {key: giver}]
  + [(record)-[link]->() | {key: link.dataset, type: type(link)}] AS other
WITH record, givers, ours, other
WHERE other.key IN $others AND NOT ($key IN givers AND other.key IN givers)
WITH other.key AS key, max(size(givers) > 0) AS has_sequence, min(record.id) AS example,
  max(NOT $key IN givers AND NOT other.key IN givers AND other.type IN ours) AS same_link_type
MATCH (dataset:Dataset {key: key})
RETURN properties(dataset) AS dataset, example, has_sequence, same_link_type ORDER BY dataset.name
