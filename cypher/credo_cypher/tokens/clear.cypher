MATCH (token:Token:Credo) WHERE NOT token.sha256 IN $kept
DETACH DELETE token
