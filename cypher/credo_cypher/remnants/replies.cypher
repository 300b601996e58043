// The live replies on sequences that no seed has. One that says nothing has no record to tell
// whether it is on a sequence, which its name may well spell out.
WITH COLLECT { MATCH (seed:Seed) RETURN DISTINCT 'MD5:' + seed.checksum } AS wanted
WITH COLLECT {
  MATCH (asked:Record) WHERE asked.id STARTS WITH 'MD5:' AND NOT asked.id IN [id IN wanted WHERE id IS NOT NULL]
  RETURN asked.id
} AS unwanted
MATCH (mark:Credo) WHERE mark.reply IS NOT NULL
  AND (size(mark.touches) = 0 OR any(id IN mark.touches WHERE id STARTS WITH 'MD5:' AND id IN unwanted))
RETURN split(mark.id, '/')[0] AS key, collect(mark.reply) AS replies
