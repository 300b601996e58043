// A chunk can commit without its client hearing so. This mark keeps a retry from doubling it.
MERGE (chunk:Credo {id: $key + '/' + $chunk})
WITH chunk, chunk.written IS NULL AS is_new
SET chunk.written = true
RETURN is_new
