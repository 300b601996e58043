UNWIND $ids AS id
MATCH (:Record {id: id})
RETURN collect(id) AS ids
