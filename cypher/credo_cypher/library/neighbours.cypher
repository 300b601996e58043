// The neighbours of a protein by embedding, once `credo embed` has been run.
// $seed: the name of a seed, such as "p53_mouse"
// $batch = null: only this batch
// $limit = 20: the most rows
MATCH (seed:Seed {name: $seed})-[link:NEIGHBOUR_OF]->(protein)
WHERE $batch IS NULL OR seed.batch = $batch
RETURN protein.id AS id, protein.name AS name, protein.organism AS organism,
  link.cosine AS cosine, link.qr AS qr, EXISTS { (seed)-[:SIMILAR_TO]->(protein) } AS aligns,
  link.model AS model
ORDER BY cosine DESC, id LIMIT toInteger($limit)
