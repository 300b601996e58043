// All that scoring needs of some records: what they show, their aliases and their onward links.
// A hub, which has more than the $most links, gets null for them. With $attributes, each claim also
// brings its values of those, by which an overlay rates it anew.
UNWIND $ids AS id
MATCH (record:Record {id: id})
RETURN collect([
  id, labels(record), coalesce(toStringOrNull(record.name), id), record.ps * record.pr,
  record.namespace, record.obsolete, record.subsets, record.source, toIntegerOrNull(record.length),
  [(record)-[l:SAME_AS]-(other) WHERE l.dataset IN $datasets |
    [other.id, startNode(l) = record, [name IN $attributes | l[name]]]],
  CASE WHEN $most IS NULL
    OR COUNT { (record)-[:__FORWARD__]->() } + COUNT { (record)<-[:__BACKWARD__]-() } <= $most THEN
    [(record)-[l:__FORWARD__]->(other) WHERE l.dataset IN $datasets | [type(l),
// include records/link
    ]] + [(record)<-[l:__BACKWARD__]-(other) WHERE l.dataset IN $datasets | ['<' + type(l),
// include records/link
    ]]
  END,
  CASE WHEN $attributes IS NOT NULL THEN
    [(record)<-[claim:DESCRIBES]-(dataset) WHERE dataset.key IN $datasets | [
// include datasets/standing
      , [name IN $attributes | CASE name WHEN 'dataset' THEN dataset.key ELSE claim[name] END]]]
  END,
  toIntegerOrNull(record.taxon), toStringOrNull(record.organism), toStringList([] + record.features),
  CASE WHEN any(feature IN [] + record.features WHERE feature =~ '(ACT_SITE|BINDING) .*') THEN record.sequence END
]) AS records
