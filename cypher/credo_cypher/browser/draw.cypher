MATCH (seed:Seed {key: $key})
WITH [seed] + COLLECT { MATCH (record:Record) WHERE record.id IN $ids RETURN record } AS nodes
UNWIND nodes AS node
OPTIONAL MATCH (node)-[link]->(other) WHERE other IN nodes
RETURN node, link
