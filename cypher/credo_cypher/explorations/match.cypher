// The records that meet some constraints, with the grade of their worst match: exact, other case,
// synonym, partial, part of a synonym. Candidates come from one of ids, the text index and a scan.
CALL {
  UNWIND $ids AS id
  MATCH (record:Record {id: id}) RETURN record
  UNION ALL
  UNWIND $searches AS search
  CALL db.index.fulltext.queryNodes('credo_text', search) YIELD node RETURN node AS record
  UNION ALL
  UNWIND $scans AS once
  MATCH (record:__TYPE__) RETURN record
}
WITH record WHERE record:__TYPE__ AND record:Record AND NOT record.id STARTS WITH 'MD5:'
WITH record, [c IN $constraints | [
  c,
  [value IN [] + coalesce(record[c.attribute], []) | toStringOrNull(value)],
  [name IN c.otherwise | [value IN [] + coalesce(record[name], []) | toLower(toStringOrNull(value))]]
]] AS tests
WITH record, reduce(worst = 0, grade IN [t IN tests | CASE
  WHEN t[0].value IN t[1] THEN 0
  WHEN any(text IN t[1] WHERE toLower(text) = toLower(t[0].value)) THEN 1
  WHEN any(texts IN t[2] WHERE toLower(t[0].value) IN texts) THEN 2
  WHEN t[0].words IS NULL THEN 5
  WHEN any(text IN t[1] WHERE all(w IN t[0].words WHERE toLower(text) CONTAINS toLower(w))) THEN 3
  WHEN any(texts IN t[2] WHERE
    any(text IN texts WHERE all(w IN t[0].words WHERE text CONTAINS toLower(w)))) THEN 4
  ELSE 5
END] | CASE WHEN grade > worst THEN grade ELSE worst END) AS grade
WHERE grade < 5
  AND EXISTS { MATCH (record)<-[:DESCRIBES|MENTIONS]-(dataset) WHERE dataset.key IN $datasets }
WITH record, grade ORDER BY grade, record.ps * record.pr DESC, record.id LIMIT $most
RETURN collect([record.id, labels(record), grade]) AS matches
