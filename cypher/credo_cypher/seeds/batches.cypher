MATCH (batch:Batch)
RETURN batch.name AS name, batch.path AS path, batch.complete AS complete ORDER BY name
