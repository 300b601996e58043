MATCH (block:Genome {run: $run})
RETURN count(block) AS blocks
