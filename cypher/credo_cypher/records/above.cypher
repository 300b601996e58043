UNWIND $ids AS id
MATCH (:Record {id: id})-[:__UPWARD__|SAME_AS*0..]->(term)
WITH DISTINCT term
UNWIND [term.id] + [(term)<-[:SAME_AS]-(alias) | alias.id] AS id
RETURN collect(DISTINCT id) AS ids
