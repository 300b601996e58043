MERGE (:Credo {id: $id})
