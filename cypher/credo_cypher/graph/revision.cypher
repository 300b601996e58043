// Keeps the revision from changing until this transaction ends. The lock comes before the read.
MATCH (graph:Credo {id: 'graph'})
SET graph.held = true
REMOVE graph.held
RETURN graph.revision AS revision
