// The seeds that have a link to one of some records, be it one that a live source gave their sequence.
// An id may also be that of such a sequence.
UNWIND $ids AS id
MATCH (:Record {id: id})<-[link]-(asker)
WHERE (asker:Seed AND link.qs IS NOT NULL) OR asker.id STARTS WITH 'MD5:'
WITH collect(DISTINCT CASE WHEN asker:Seed THEN asker.key END) AS keys, collect(DISTINCT asker.id) AS askers
WITH keys, askers + [id IN $ids WHERE id STARTS WITH 'MD5:'] AS asked
RETURN keys + CASE size(asked) WHEN 0 THEN [] ELSE COLLECT {
  MATCH (seed:Seed) WHERE 'MD5:' + seed.checksum IN asked RETURN seed.key
} END AS keys
