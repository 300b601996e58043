// The graph's format, revision and profile, with every dataset in any state.
MATCH (graph:Credo {id: 'graph'})
OPTIONAL MATCH (dataset:Dataset)
RETURN properties(graph) AS graph, collect(properties(dataset)) AS datasets
