UNWIND $ids AS id
MATCH (record:Record {id: id})
RETURN id, coalesce(toStringOrNull(record.organism), 'taxon ' + toStringOrNull(record.taxon)) AS organism
