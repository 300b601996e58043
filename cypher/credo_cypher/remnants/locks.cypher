// Locks are named after batches, and are made when they are needed.
MATCH (lock:Credo) WHERE lock.holder IS NOT NULL OR keys(lock) = ['id'] AND labels(lock) = ['Credo']
DETACH DELETE lock
