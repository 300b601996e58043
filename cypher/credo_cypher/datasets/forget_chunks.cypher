MATCH (:Dataset {key: $key})-[:LOGS]->(chunk)
DETACH DELETE chunk
