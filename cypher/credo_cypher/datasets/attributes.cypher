// Every attribute that a dataset gives some of these records.
UNWIND $ids AS id
MATCH (record:Record {id: id})
WITH record
MATCH (record)<-[claim:DESCRIBES]-(dataset) WHERE dataset.key = $key
UNWIND keys(claim) AS name
RETURN collect(DISTINCT name) AS names
