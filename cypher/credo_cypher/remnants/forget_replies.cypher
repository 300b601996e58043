MATCH (dataset:Dataset {key: $key})
SET dataset.replies = dataset.replies - size($replies)
WITH dataset
UNWIND $replies AS reply
MATCH (mark:Credo {id: $key + '/' + reply})
DELETE mark
