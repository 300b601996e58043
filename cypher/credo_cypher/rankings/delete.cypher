UNWIND $keys AS key
MATCH (ranking:Ranking)-[:OF]->(:Seed {key: key})
DETACH DELETE ranking
