// The nodes other than 'graph' exist only to be locked.
FOREACH (id IN $locks | MERGE (:Credo {id: id, name: 'lock on ' + id}))
MERGE (graph:Credo {id: 'graph'})
ON CREATE SET graph += {name: 'Credo', format: $format, revision: 0, profile: $profile}
