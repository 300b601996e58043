// A record that no dataset is tied to any more lives on only while something points to it.
UNWIND $ids AS id
MATCH (record:Record {id: id})
WITH record
MATCH (record)<-[tie:DESCRIBES|MENTIONS]-(dataset) WHERE dataset.key = $key
DELETE tie
WITH DISTINCT record WHERE NOT EXISTS { (record)<-[:DESCRIBES|MENTIONS]-() }
SET record:Orphan
