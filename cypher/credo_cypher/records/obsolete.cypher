// Which of these terms are obsolete and have no replacement.
UNWIND $ids AS id
MATCH (term:Record {id: id}) WHERE term.obsolete AND NOT EXISTS { (term)-[:SAME_AS]->() }
RETURN collect(id) AS ids
