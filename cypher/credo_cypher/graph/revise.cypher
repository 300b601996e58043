// Every change to what scoring reads goes with this, in one transaction.
MATCH (graph:Credo {id: 'graph'})
SET graph.revision = graph.revision + 1, graph.term_frequencies = null
WITH graph
MATCH (ranking:Ranking {current: true})
SET ranking.current = false
