MATCH (dataset:Dataset {key: $key})
SET dataset.replies = dataset.replies + $replies, dataset.records = dataset.records + $records,
  dataset.links = dataset.links + $links
WITH dataset
UNWIND $marks AS said
MATCH (mark:Credo {id: $key + '/' + said.reply})
SET mark += said
