UNWIND $ids AS id
MATCH (protein:Record {id: id})
RETURN collect(protein.sequence) AS sequences
