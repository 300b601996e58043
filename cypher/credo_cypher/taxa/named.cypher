MATCH (block:Taxonomy) WHERE toLower(block.names) CONTAINS toLower($name)
WITH toInteger(split(block.id, ':')[1]) * 1000 AS first, split(toLower(block.names), '\n') AS names
UNWIND [place IN range(0, 999) WHERE names[place] = toLower($name)] AS place
RETURN 'NCBITaxon:' + toString(first + place) AS id
UNION
MATCH (taxon:Taxon) WHERE toLower(taxon.name) = toLower($name) AND taxon.id STARTS WITH 'NCBITaxon:'
RETURN taxon.id AS id
