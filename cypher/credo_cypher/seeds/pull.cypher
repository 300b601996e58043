UNWIND $keys AS key
MATCH (seed:Seed {key: key})
RETURN key, [(seed)-[link]->(target:Record) WHERE link.qs IS NOT NULL |
  [type(link), target.id, link.qs, link.qr, link.identity, link.evalue, link.evidence,
    link.with_ancestors]] AS links
