// The records at the other end of some records' links, and their aliases.
UNWIND $ids AS id
MATCH (record:Record {id: id})
UNWIND COLLECT { MATCH (record)-[:__FORWARD__|SAME_AS]->(other:Record) RETURN other.id LIMIT $most } +
  COLLECT { MATCH (record)<-[:__BACKWARD__|SAME_AS]-(other:Record) RETURN other.id LIMIT $most } AS other
WITH DISTINCT other LIMIT $most
RETURN collect(other) AS ids
