// The taxa of some names, which are given in lower case. Any source's name for a taxon counts.
MATCH (block:Taxonomy) WHERE any(name IN $names WHERE toLower(block.names) CONTAINS name)
WITH toInteger(split(block.id, ':')[1]) * 1000 AS first, split(toLower(block.names), '\n') AS names
UNWIND [place IN range(0, 999) WHERE names[place] IN $names] AS place
RETURN 'NCBITaxon:' + toString(first + place) AS id, names[place] AS name
UNION
MATCH (taxon:Taxon)<-[claim:DESCRIBES]-(dataset)
WHERE dataset.key IN $datasets AND toLower(claim.name) IN $names AND taxon.id STARTS WITH 'NCBITaxon:'
RETURN taxon.id AS id, toLower(claim.name) AS name
