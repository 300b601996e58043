MATCH (record:Record:__TYPE__)
WITH DISTINCT keys(record) AS names
UNWIND names AS name
RETURN collect(DISTINCT name) AS names
