// All that scoring needs of some records: what they show, their aliases and their onward links.
UNWIND $ids AS id
MATCH (record:Record {id: id})
WITH id, record,
  [(record)-[l:__FORWARD__]->(other) WHERE l.dataset IN $datasets |
    [type(l), other.id, l.qs * l.qr, l.evidence, l.qualifier, l.with_ancestors]] +
  [(record)<-[l:__BACKWARD__]-(other) WHERE l.dataset IN $datasets |
    ['<' + type(l), other.id, l.qs * l.qr, l.evidence, l.qualifier, l.with_ancestors]] AS links
RETURN collect([
  id, labels(record), coalesce(toStringOrNull(record.name), id), record.ps * record.pr,
  record.namespace, record.obsolete, record.subsets, record.source,
  [(record)-[l:SAME_AS]-(other) WHERE l.dataset IN $datasets | [other.id, startNode(l) = record]],
  // Links that deny or void others come before the likeliest, so that no cut loses them.
  CASE WHEN size(links) > $most THEN COLLECT {
    UNWIND links AS link
    RETURN link ORDER BY link[2] > 0 AND NOT link[0] ENDS WITH 'LACKS_FUNCTION', link[2] DESC, link
    LIMIT coalesce($most, 0)
  } ELSE links END,
  toIntegerOrNull(record.length)
]) AS records
