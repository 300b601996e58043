MERGE (dataset:Dataset {key: $key})
SET dataset += $properties
