// The other datasets that say something of a private id of which this one does too, where neither
// gives its sequence.
MATCH (record:Record) WHERE record.id STARTS WITH 'local:' AND (record:Protein OR record:Gene)
WITH record, [(record)<-[claim:DESCRIBES]-(giver)
  WHERE claim.checksum IS NOT NULL AND giver.key IN $others + $key | giver.key] AS givers
WHERE NOT $key IN givers
WITH record, givers, [(record)-[link]->() WHERE link.dataset = $key | type(link)] AS ours
WHERE size(ours) > 0
MATCH (record)-[link]->() WHERE link.dataset IN $others AND NOT link.dataset IN givers
WITH link.dataset AS key, size(givers) > 0 AS has_sequence, max(type(link) IN ours) AS same_link_type,
  min(record.id) AS example
MATCH (dataset:Dataset {key: key})
RETURN properties(dataset) AS dataset, example, has_sequence, same_link_type ORDER BY dataset.name
