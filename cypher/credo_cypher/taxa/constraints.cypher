// Each taxon or union of taxa with the terms that are only, or never, in it.
MATCH (term)-[link:ONLY_IN_TAXON|NEVER_IN_TAXON]->(taxon) WHERE link.dataset IN $datasets
WITH taxon, type(link) = 'ONLY_IN_TAXON' AS only, collect(DISTINCT term.id) AS terms
RETURN taxon.id AS taxon, only, terms, COLLECT {
  MATCH (taxon) ((union WHERE union.id STARTS WITH 'NCBITaxon_Union:')<-[:IS_A]-()){0,5} (member)
  WHERE member.id STARTS WITH 'NCBITaxon:'
  RETURN DISTINCT member.id
} AS members
ORDER BY taxon, only
