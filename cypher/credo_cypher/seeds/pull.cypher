// The links of some sequence seeds, with what live sources have said of their sequences.
UNWIND $keys AS key
MATCH (seed:Seed {key: key}) WHERE seed.query IS NULL
OPTIONAL MATCH (asked:Record {id: 'MD5:' + seed.checksum})
WITH key, seed, [(seed)-[link]->(:Record) WHERE link.qs IS NOT NULL | link] +
  coalesce([(asked)-[link]->() WHERE link.dataset IN $datasets | link], []) AS links
RETURN key, coalesce(seed.length, 0) AS length,
  [link IN links | [type(link), endNode(link).id, link.qs, link.qr, properties(link)]] AS links,
  coalesce(seed.sequence, '') AS sequence
