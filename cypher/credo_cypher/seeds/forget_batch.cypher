MATCH (batch:Batch {name: $name})
DELETE batch
