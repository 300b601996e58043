UNWIND $ids AS id
MATCH (record:Record {id: id})
WITH record
MATCH (record)<-[claim:DESCRIBES]-(dataset) WHERE dataset.key = $dataset
RETURN [label IN labels(record) WHERE label IN $types][0] AS type,
  [name IN $attributes | claim[name]] AS values, null AS from, null AS to,
  claim.ps AS source, claim.pr AS own, collect(elementId(claim)) AS elements
