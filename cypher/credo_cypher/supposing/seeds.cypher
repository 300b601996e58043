// What seeds/pull gives, but with every attribute of each link.
UNWIND $keys AS key
MATCH (seed:Seed {key: key}) WHERE seed.query IS NULL
OPTIONAL MATCH (asked:Record {id: 'MD5:' + seed.checksum})
WITH key, seed, [(seed)-[link]->(:Record) WHERE link.qs IS NOT NULL | link] +
  coalesce([(asked)-[link]->() WHERE link.dataset IN $datasets | link], []) AS links
RETURN key, seed.length AS length,
  [link IN links | [type(link), endNode(link).id, properties(link)]] AS links
