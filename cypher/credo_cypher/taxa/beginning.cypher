// Some organisms whose names begin with the given words, as those of a species' strains do.
MATCH (taxon:Taxon) WHERE toLower(taxon.name) STARTS WITH toLower($words) + ' '
RETURN taxon.id AS id ORDER BY size(taxon.name), id LIMIT 3
