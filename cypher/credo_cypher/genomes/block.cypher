MATCH (block:Genome {run: $run, number: $number})
RETURN block.data AS data
