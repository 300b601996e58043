// Verdicts are counted apart from the revision, so that scoring under way can go on beside them.
MATCH (graph:Credo {id: 'graph'})
SET graph.verdict_serial = coalesce(graph.verdict_serial, 0) + 1, graph.has_verdicts = true
RETURN graph.verdict_serial AS serial
