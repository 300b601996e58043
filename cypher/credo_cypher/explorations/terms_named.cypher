MATCH (term:GoTerm) WHERE toLower(term.name) = toLower($name) AND term.obsolete IS NULL
  AND EXISTS { MATCH (term)<-[:DESCRIBES]-(dataset) WHERE dataset.key IN $datasets }
RETURN term.id AS id ORDER BY id
