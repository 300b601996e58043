MATCH (:Record {id: $id})<-[:IS_A*0..]-(term)
RETURN collect(DISTINCT term.id) AS ids
