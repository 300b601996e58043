// Which of these records some dataset in force describes or mentions.
UNWIND $ids AS id
MATCH (record:Record {id: id})
WHERE EXISTS { MATCH (record)<-[:DESCRIBES|MENTIONS]-(dataset) WHERE dataset.key IN $datasets }
RETURN collect(id) AS ids
