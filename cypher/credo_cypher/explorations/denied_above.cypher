UNWIND $ids AS id
MATCH (:Record {id: id})-[:__UPWARD__|SAME_AS*0..]->(term)
WITH DISTINCT id, term
MATCH (term)<-[:SAME_AS*0..1]-(denied) WHERE EXISTS { (denied)<-[:LACKS_FUNCTION]-() }
RETURN id, collect(DISTINCT denied.id) AS denied
