// Who has last taken a lock. The lock's own node cannot say, as its transaction never commits.
MERGE (fence:Credo {id: 'holder of ' + $id})
SET fence.holder = $holder
