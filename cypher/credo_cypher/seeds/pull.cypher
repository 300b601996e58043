// A seed's own links, with what live sources have said of its sequence.
UNWIND $keys AS key
MATCH (seed:Seed {key: key})
OPTIONAL MATCH (asked:Record {id: 'MD5:' + seed.checksum})
WITH key, seed, [(seed)-[link]->(:Record) WHERE link.qs IS NOT NULL | link] +
  coalesce([(asked)-[link]->() WHERE link.dataset IN $datasets | link], []) AS links
RETURN key, [link IN links |
  [type(link), endNode(link).id, link.qs, link.qr, link.identity, link.evalue, link.evidence,
    link.with_ancestors, link.bits, link.query_start, link.query_end, link.target_start,
    link.target_end, seed.length]] AS links
