// The seeds that curators have created in Cypher, with any links that they gave them.
MATCH (seed:Seed) WHERE seed.key IS NULL
RETURN elementId(seed) AS element, seed.name AS name, seed.batch AS batch, seed.sequence AS sequence,
  seed.query AS query, [(seed)-[link]->(r:Record) | [type(link), r.id, properties(link)]] AS links
ORDER BY element
