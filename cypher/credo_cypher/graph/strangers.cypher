// Labels that Credo needs, if a database that it has never used has them already.
OPTIONAL MATCH (graph:Credo {id: 'graph'})
WITH graph WHERE graph IS NULL
MATCH (stranger:Record|Dataset|Batch|Seed|Ranking|Verdict)
RETURN labels(stranger) AS labels LIMIT 1
