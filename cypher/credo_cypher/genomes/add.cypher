MERGE (block:Genome {run: $run, number: $number})
SET block.batch = $batch, block.data = $data
