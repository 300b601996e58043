// The aliases that stand for one record only.
MATCH (alias:Protein|Gene|GoTerm)-[link:SAME_AS]->(primary) WHERE link.dataset IN $datasets
WITH alias, collect(DISTINCT primary.id) AS primaries WHERE size(primaries) = 1
RETURN alias.id AS alias, primaries[0] AS primary
