// Only the hash of a token's secret is kept.
MERGE (token:Credo {id: 'token ' + $name})
ON CREATE SET token:Token, token += {name: $name, role: $role, sha256: $sha256, created: datetime()}
RETURN token.sha256 = $sha256 AS is_new
