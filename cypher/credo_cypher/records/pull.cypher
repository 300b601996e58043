// All that scoring needs of some records: what they show, their aliases and their onward links.
UNWIND $ids AS id
MATCH (record:Record {id: id})
RETURN collect([
  id, labels(record), coalesce(toStringOrNull(record.name), id), record.ps * record.pr,
  record.namespace, record.obsolete, record.subsets, record.source,
  [(record)-[l:SAME_AS]-(other) WHERE l.dataset IN $datasets | [other.id, startNode(l) = record]],
  [(record)-[l:__FORWARD__]->(other) WHERE l.dataset IN $datasets |
    [type(l), other.id, l.qs * l.qr, l.evidence, l.qualifier, l.with_ancestors]] +
  [(record)<-[l:__BACKWARD__]-(other) WHERE l.dataset IN $datasets |
    ['<' + type(l), other.id, l.qs * l.qr, l.evidence, l.qualifier, l.with_ancestors]]
]) AS records
