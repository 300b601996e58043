// The taxon and the organism of each protein, or of a record that it is the same as.
UNWIND $ids AS id
MATCH (record:Record {id: id})
WITH id, [record] + [(record)-[link:SAME_AS]->(other) WHERE link.dataset IN $datasets | other] AS records
WITH id, [each IN records WHERE each.taxon IS NOT NULL OR each.organism IS NOT NULL][-1] AS known
WHERE known IS NOT NULL
RETURN collect([id, toIntegerOrNull(known.taxon), toStringOrNull(known.organism)]) AS organisms
