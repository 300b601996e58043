MATCH (graph:Credo {id: 'graph'})
SET graph.edits = coalesce(graph.edits, 0) + 1
