// What NCBI's taxonomy says of some taxa, a line of a record for each thousand, or an ontology does.
// UniProt gives an organism's ancestors by name alone.
UNWIND $ids AS id
WITH id, CASE WHEN id STARTS WITH 'NCBITaxon:' THEN toInteger(split(id, ':')[1]) END AS number
OPTIONAL MATCH (block:Record {id: 'Taxonomy:' + toString(number / 1000)})
OPTIONAL MATCH (taxon:Record {id: id})
WITH id, taxon, [column IN [block.names, block.merged, block.parents] |
  nullIf(split(column, '\n')[number % 1000], '')] AS said
RETURN id, coalesce(said[0], nullIf(taxon.name, id)) AS name, 'NCBITaxon:' + said[1] AS successor,
  coalesce('NCBITaxon:' + said[2], head([(taxon)-[link:IS_A]->(parent)
    WHERE link.dataset IN $datasets AND parent.id STARTS WITH 'NCBITaxon:' | parent.id])) AS parent,
  coalesce(taxon.lineage, []) AS lineage
