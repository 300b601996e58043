// What records/pull gives, but with some attributes of each claim in place of its stored metrics.
UNWIND $ids AS id
MATCH (record:Record {id: id})
RETURN collect([
  [id, labels(record), coalesce(toStringOrNull(record.name), id), record.namespace,
    record.obsolete, record.subsets, record.source, toIntegerOrNull(record.length)],
  [(record)<-[claim:DESCRIBES]-(dataset) WHERE dataset.key IN $datasets |
    [name IN $attributes | CASE name WHEN 'dataset' THEN dataset.key ELSE claim[name] END]],
  [(record)-[l:SAME_AS]-(other) WHERE l.dataset IN $datasets |
    [other.id, startNode(l) = record, [name IN $attributes | l[name]]]],
  [(record)-[l:__FORWARD__]->(other) WHERE l.dataset IN $datasets |
    [type(l), other.id, [name IN $attributes | l[name]]]] +
  [(record)<-[l:__BACKWARD__]-(other) WHERE l.dataset IN $datasets |
    ['<' + type(l), other.id, [name IN $attributes | l[name]]]]
]) AS records
