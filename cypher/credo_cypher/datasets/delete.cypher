MATCH (dataset:Dataset {key: $key})
DETACH DELETE dataset
