// The records of some types that best fit a loose search of the text index.
CALL db.index.fulltext.queryNodes('credo_text', $search, {limit: 2000}) YIELD node AS record
WHERE any(label IN labels(record) WHERE label IN $types) AND record.name <> record.id
  AND EXISTS { MATCH (record)<-[:DESCRIBES]-(dataset) WHERE dataset.key IN $datasets }
WITH toString(record.name) AS name, record ORDER BY record:Protein, record.id
RETURN head(collect(record.id)) AS id, name
