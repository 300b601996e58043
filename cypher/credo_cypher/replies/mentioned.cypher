UNWIND $ids AS id
MATCH (record:Record {id: id})
WITH record WHERE $key IN [(record)<-[:MENTIONS]-(dataset) | dataset.key]
RETURN collect(record.id) AS ids
