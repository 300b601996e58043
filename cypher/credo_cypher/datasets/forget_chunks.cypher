MATCH (chunk:Credo) WHERE chunk.id STARTS WITH $key + '/'
DELETE chunk
