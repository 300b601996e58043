MATCH (record:Record) WHERE NOT record:Orphan
RETURN collect(record.id) AS ids
