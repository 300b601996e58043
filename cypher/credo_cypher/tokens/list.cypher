MATCH (token:Token:Credo) WHERE $sha256 IS NULL OR token.sha256 = $sha256
RETURN token.name AS name, token.role AS role, toString(datetime.truncate('second', token.created)) AS created
ORDER BY name
