// Leaves the trace of a former token that `history` looks for.
CALL db.createProperty('role')
