// A new revision makes any scoring under way begin again.
MATCH (graph:Credo {id: 'graph'})
SET graph.revision = graph.revision + 1, graph.has_verdicts = true
