// All that scoring needs of some records: what they show, their aliases and their onward links.
UNWIND $ids AS id
MATCH (record:Record {id: id})
RETURN collect([
  id, labels(record), coalesce(toStringOrNull(record.name), id), record.ps * record.pr,
  record.namespace, record.obsolete, record.subsets, record.source,
  [(record)-[link:SAME_AS]-(other) WHERE link.dataset IN $datasets | [other.id, startNode(link) = record]],
  [(record)-[link:__FORWARD__]->(other) WHERE link.dataset IN $datasets |
    [type(link), other.id, link.qs * link.qr, link.evidence]] +
  [(record)<-[link:__BACKWARD__]-(other) WHERE link.dataset IN $datasets |
    ['<' + type(link), other.id, link.qs * link.qr, link.evidence]]
]) AS records
