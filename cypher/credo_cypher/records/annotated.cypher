MATCH (record:Record)
WHERE EXISTS { MATCH (record)-[link:HAS_FUNCTION]->() WHERE link.dataset IN $datasets }
RETURN collect(record.id) AS ids
