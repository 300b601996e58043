// Each record is looked up once, and what follows names it by its position in $ids.
UNWIND range(0, size($ids) - 1) AS i
OPTIONAL MATCH (record:Record {id: $ids[i]})
WITH record ORDER BY i
WITH collect([record]) AS records
