// The hits of a protein, with their alignments.
// $seed: the name of a seed, such as "p53_mouse"
// $batch = null: only this batch
// $limit = 20: the most rows
MATCH (seed:Seed {name: $seed})-[hit:SIMILAR_TO]->(protein)
WHERE $batch IS NULL OR seed.batch = $batch
RETURN protein.id AS id, protein.name AS name, protein.organism AS organism,
  hit.identity AS identity, hit.bits AS bits, hit.evalue AS evalue,
  hit.query_start AS start, hit.query_end AS end, hit.qr AS qr
ORDER BY qr DESC, bits DESC, id LIMIT toInteger($limit)
