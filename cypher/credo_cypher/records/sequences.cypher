// In the order of the index, so that the reference is the same however it was loaded.
MATCH (record:Record) WHERE record.id IS NOT NULL
WITH record ORDER BY record.id
WITH record, [(record)<-[claim:DESCRIBES]-(dataset)
  WHERE dataset.key IN $datasets AND claim.sequence IS NOT NULL | claim.sequence] AS sequences
WHERE size(sequences) > 0
RETURN record.id AS id, sequences
