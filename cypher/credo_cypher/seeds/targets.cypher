// A hit to a record that is not loaded is kept, and counts once it is.
UNWIND $ids AS id
MERGE (record:Record {id: id})
ON CREATE SET record:__TYPE__:Orphan, record.name = id, record.ps = 1.0, record.pr = 1.0
