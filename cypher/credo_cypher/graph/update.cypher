MATCH (graph:Credo {id: 'graph'})
SET graph += $properties
