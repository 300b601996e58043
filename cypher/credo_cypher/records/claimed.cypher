// Every sequence or HMM, in the order of the ids' index, however the records were loaded.
MATCH (record:Record) WHERE record.id IS NOT NULL
WITH record ORDER BY record.id
WITH record, [(record)<-[claim:DESCRIBES]-(dataset)
  WHERE dataset.key IN $datasets AND claim[$attribute] IS NOT NULL | claim[$attribute]] AS values
WHERE size(values) > 0
RETURN record.id AS id, values
