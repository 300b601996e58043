// All that scoring needs of some records: what they show, their aliases and their onward links.
// A hub, which has more than the $most links, gets null for them.
UNWIND $ids AS id
MATCH (record:Record {id: id})
RETURN collect([
  id, labels(record), coalesce(toStringOrNull(record.name), id), record.ps * record.pr,
  record.namespace, record.obsolete, record.subsets, record.source,
  [(record)-[l:SAME_AS]-(other) WHERE l.dataset IN $datasets | [other.id, startNode(l) = record]],
  CASE WHEN $most IS NULL
    OR COUNT { (record)-[:__FORWARD__]->() } + COUNT { (record)<-[:__BACKWARD__]-() } <= $most THEN
    [(record)-[l:__FORWARD__]->(other) WHERE l.dataset IN $datasets |
      [type(l), other.id, l.qs * l.qr, l.evidence, l.qualifier, l.with_ancestors]] +
    [(record)<-[l:__BACKWARD__]-(other) WHERE l.dataset IN $datasets |
      ['<' + type(l), other.id, l.qs * l.qr, l.evidence, l.qualifier, l.with_ancestors]]
  END,
  toIntegerOrNull(record.length)
]) AS records
