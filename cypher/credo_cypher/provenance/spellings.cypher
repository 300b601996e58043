// How the loaded files spell some records' ids, which may be with a version.
UNWIND $ids AS id
MATCH (:Record {id: id})<-[claim:DESCRIBES]-(dataset) WHERE dataset.key IN $datasets
RETURN id, collect(claim.given) AS given
