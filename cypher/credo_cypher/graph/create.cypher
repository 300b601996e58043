MERGE (graph:Credo {id: 'graph'})
ON CREATE SET graph += {name: 'Credo', format: $format, revision: 0, profile: $profile}
