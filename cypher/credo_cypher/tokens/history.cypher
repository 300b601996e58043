// Neo4j never forgets the name of a property, so `role` tells that there has once been a token.
CALL () { CALL db.propertyKeys() YIELD propertyKey RETURN 'role' IN collect(propertyKey) AS has_had_any }
RETURN COLLECT { MATCH (token:Token:Credo) RETURN properties(token) } AS tokens,
  COLLECT { MATCH (mark:Credo) WHERE mark.id STARTS WITH 'issued ' RETURN mark.issued } AS issued,
  has_had_any, EXISTS { (:Credo {id: 'lost revocations'}) } AS is_lost
