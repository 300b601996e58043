MATCH (seed:Seed) WHERE elementId(seed) = $element AND seed.key IS NULL
  AND NOT EXISTS {
    MATCH (other:Seed {batch: $properties.batch}) WHERE other.name = $properties.name AND other.key IS NOT NULL
  }
SET seed += $properties, seed.position = timestamp(), seed.queued = true
MERGE (batch:Batch {name: $properties.batch})
ON CREATE SET batch.path = '', batch.complete = true
FOREACH (link IN [(seed)-[link]->(:Record) | link] | DELETE link)
RETURN seed.key AS key
