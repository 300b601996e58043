MATCH (block:Genome {batch: $batch})
SET block.batch = $to
