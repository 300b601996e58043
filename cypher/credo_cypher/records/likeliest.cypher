// The likeliest links of some hubs. Those that deny or void others come first, so no cut loses them.
UNWIND $ids AS id
MATCH (record:Record {id: id})
CALL (record) {
  CALL (record) {
    MATCH (record)-[l:__FORWARD__]->(other) RETURN type(l) AS step, l, other
    UNION ALL
    MATCH (record)<-[l:__BACKWARD__]-(other) RETURN '<' + type(l) AS step, l, other
  }
  WITH step, l, other, l.qs * l.qr AS chance WHERE l.dataset IN $datasets
  WITH step, l, other, chance
  ORDER BY chance > 0 AND type(l) <> 'LACKS_FUNCTION', chance DESC, other.id, step, l.evidence LIMIT $most
  RETURN collect([step,
// include records/link
  ]) AS links
}
RETURN id, links
