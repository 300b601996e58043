UNWIND $checksums AS checksum
MATCH (dataset)-[claim:DESCRIBES {checksum: checksum}]->(record)
USING INDEX claim:DESCRIBES(checksum)
WHERE dataset.key IN $datasets
RETURN checksum, collect(DISTINCT record.id) AS ids
