MATCH (record:Record)
RETURN count(record) AS count
