// The lengths of the sequences that the datasets in force give each of these records.
UNWIND $ids AS id
OPTIONAL MATCH (record:Record {id: id})
RETURN collect([id, coalesce([(record)<-[claim:DESCRIBES]-(dataset)
  WHERE claim.checksum IS NOT NULL AND dataset.key IN $datasets | claim.length], [])]) AS lengths
