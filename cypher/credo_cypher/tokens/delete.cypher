MATCH (token:Credo {id: 'token ' + $name})
DELETE token
RETURN count(*) AS deleted
