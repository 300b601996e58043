UNWIND $ids AS id
MATCH (:Record {id: id})-[:__UPWARD__*0..]->(term)
RETURN collect(DISTINCT term.id) AS ids
