// The annotations that support a function: of each hit, its gene and families, or a family's members.
// $seed: the name of a seed, such as "p53_mouse"
// $term: the id or the name of an answer, such as "DNA binding"
// $batch = null: only this batch
MATCH (seed:Seed {name: $seed})<-[:OF]-(ranking:Ranking)-[:RANKS]->(answer)
WHERE ($batch IS NULL OR ranking.batch = $batch) AND toLower($term) IN [toLower(answer.id), toLower(toString(answer.name))]
WITH seed, COLLECT { MATCH (answer)<-[:SAME_AS|IS_A|PART_OF*0..]-(t) RETURN DISTINCT t } AS below
MATCH (seed)-[hit]->(first:Record)
WITH below, hit, first
MATCH (first)-[:SAME_AS*0..2]-()<-[:ENCODES|HAS_DOMAIN|IN_COG*0..2]-(related:Record)
WITH DISTINCT below, hit, first, related
MATCH (related)-[:HAS_DOMAIN|IN_COG|HAS_ACTIVITY*0..1]->(holder)
WITH DISTINCT below, hit, first, holder
MATCH (holder)-[claim:HAS_FUNCTION]->(term) WHERE claim.qr > 0 AND term IN below
RETURN DISTINCT first.id AS hit, first.name AS name, hit.identity AS identity, hit.qr AS hit_qr,
  holder.id AS said_of, term.id AS term, term.name AS term_name, claim.evidence AS code,
  claim.reference AS reference, claim.source AS source, claim.qr AS qr
ORDER BY hit_qr DESC, qr DESC, hit, term
