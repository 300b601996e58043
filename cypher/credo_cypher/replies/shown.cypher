// What some records show, with the queries that have an answer of the same gene symbol.
UNWIND $ids AS id
MATCH (record:Record {id: id})
WITH collect(record {.*, sequence: null}) AS records, collect(DISTINCT record.symbol) AS symbols
RETURN records, COLLECT {
  MATCH (seed:Seed)<-[:OF]-(ranking:Ranking {current: true}) WHERE seed.query IS NOT NULL
    AND EXISTS { MATCH (ranking)-[:RANKS]->(answer:Gene|Protein) WHERE answer.symbol IN symbols }
  RETURN seed.key
} AS keys
