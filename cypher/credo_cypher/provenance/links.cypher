// All that the sources say of the links between some records, or from a seed to them.
UNWIND $pairs AS pair
OPTIONAL MATCH (seed:Seed {key: pair.seed})
WITH pair, seed, [id IN pair.subjects + coalesce(['MD5:' + seed.checksum], []) |
  head(COLLECT { MATCH (subject:Record {id: id}) RETURN subject })] + [seed] AS subjects
RETURN COLLECT {
  UNWIND subjects AS subject
  UNWIND pair.targets AS id
  MATCH (target:Record {id: id})
  MATCH (subject)-[link]->(target)
  WHERE type(link) IN pair.types AND link.qs IS NOT NULL AND (subject = seed OR link.dataset IN $datasets)
  RETURN properties(link)
} AS claims
