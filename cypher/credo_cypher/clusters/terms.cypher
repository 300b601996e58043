// The molecular functions that are in use, each with its parents.
MATCH (term:Record:GoTerm {namespace: 'molecular_function'}) WHERE term.obsolete IS NULL
RETURN term.id AS id,
  [(term)-[link:IS_A|PART_OF]->(parent) WHERE link.dataset IN $datasets | parent.id] AS parents
