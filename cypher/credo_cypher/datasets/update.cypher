MATCH (dataset:Dataset) WHERE dataset.key IN $keys
SET dataset += $properties
