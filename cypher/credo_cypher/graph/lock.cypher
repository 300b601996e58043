// The write lock is held until the transaction ends, which it does when its client dies.
MATCH (lock:Credo {id: $id})
SET lock.held = true
