// How many of a dataset's claims and links the graph has. A claim counts only if its record shows
// all that it says.
MATCH (dataset:Dataset {key: $key})-[:DESCRIBES|MENTIONS]->(record:Record)
WITH DISTINCT record
RETURN sum(size([(record)<-[claim:DESCRIBES]-(d) WHERE d.key = $key AND all(name IN keys(claim)
    WHERE name IN ['given', 'isoform', 'weight', 'hmm', 'release'] OR name IN keys(record)) | 1])) AS records,
  sum(size([(record)-[link]->(:Record)
    WHERE link.dataset = $key AND link.qs * link.qr IS NOT NULL | 1])) AS links
