MATCH (token:Credo {id: 'token ' + $name})
MERGE (:Credo {id: 'issued ' + token.sha256, issued: token.sha256})
DELETE token
RETURN count(*) AS deleted
