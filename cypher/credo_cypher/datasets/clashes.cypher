// A name of no public database to which this dataset and another give different sequences, be it
// only by the length that a result file states for its query.
MATCH (:Dataset {key: $key})-[:DESCRIBES|MENTIONS]->(record:Protein)
WHERE NOT split(record.id, ':')[0] IN $public
WITH record,
  [(record)<-[c:DESCRIBES]-(d) WHERE c.checksum IS NOT NULL | c {.checksum, .length, key: d.key}] +
  [(record)-[l]->() WHERE l.query_length IS NOT NULL |
    {length: l.query_length, key: l.dataset}] AS sequences
WITH record, [s IN sequences WHERE s.key = $key][0] AS ours, sequences
UNWIND sequences AS theirs
// A program may count the * that ends a sequence.
WITH record, theirs WHERE theirs.key IN $others
  AND (theirs.checksum <> ours.checksum OR abs(theirs.length - ours.length) > 1)
MATCH (other:Dataset {key: theirs.key})
RETURN record.id AS id, other.name AS dataset LIMIT 1
