// The records that meet some constraints, with the grade of their worst match: 0 exact, 1 other case,
// 2 synonym, 3 partial, 4 part of a synonym, 5 none. Only a partial constraint has `words`.
// The candidates come from one of ids, the text index and a scan.
CALL () {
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
WITH record, [c IN $constraints | c {
  .*, folded: toLower(c.value),
  texts: [value IN [] + coalesce(record[c.attribute], []) | toStringOrNull(value)],
  synonyms: [value IN reduce(found = [], name IN c.otherwise | found + coalesce(record[name], [])) |
    toLower(toStringOrNull(value))]
}] AS tests
WITH record, reduce(worst = 0, grade IN [t IN tests | CASE
  WHEN t.value IN t.texts THEN 0
  WHEN any(text IN t.texts WHERE toLower(text) = t.folded) THEN 1
  WHEN t.folded IN t.synonyms THEN 2
  WHEN any(text IN t.texts WHERE all(w IN t.words WHERE toLower(text) CONTAINS toLower(w))) THEN 3
  WHEN any(text IN t.synonyms WHERE all(w IN t.words WHERE text CONTAINS toLower(w))) THEN 4
  ELSE 5
END] | CASE WHEN grade > worst THEN grade ELSE worst END) AS grade
WHERE grade < 5
  AND EXISTS { MATCH (record)<-[:DESCRIBES|MENTIONS]-(dataset) WHERE dataset.key IN $datasets }
WITH record, grade ORDER BY grade, record.ps * record.pr DESC, record.id LIMIT $most
RETURN collect([record.id, labels(record), grade]) AS matches
