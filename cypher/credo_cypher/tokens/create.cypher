// Only the hash of a token's secret is kept. It is also recorded apart from the token, so that a
// restore knows the token for revoked however it comes to be deleted.
MERGE (token:Credo {id: 'token ' + $name})
ON CREATE SET token:Token, token += {name: $name, role: $role, sha256: $sha256, created: datetime()}
WITH token.sha256 = $sha256 AS is_new
FOREACH (_ IN CASE WHEN is_new THEN [1] END | MERGE (:Credo {id: 'issued ' + $sha256, issued: $sha256}))
RETURN is_new
