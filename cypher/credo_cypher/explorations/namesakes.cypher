// For some genes the proteins with their symbol, and for some proteins the genes, unless the two
// are of different taxa or a key ties the protein to a gene of that database already.
UNWIND $ids AS id
MATCH (record:Record {id: id}) WHERE (record:Gene OR record:Protein) AND record.symbol IS :: STRING NOT NULL
WITH record, 'symbol:"' + replace(replace(record.symbol, '\\', '\\\\'), '"', '\\"') + '"' AS search
CALL db.index.fulltext.queryNodes('credo_text', search) YIELD node AS other
WITH record, other, CASE WHEN record:Gene THEN [record, other] ELSE [other, record] END AS pair
WITH record, other, pair[0] AS gene, pair[1] AS protein
WHERE other.symbol = record.symbol AND gene:Gene AND protein:Protein
  AND coalesce(toString(other.taxon) = toString(record.taxon), true)
  AND EXISTS { MATCH (other)<-[:DESCRIBES]-(dataset) WHERE dataset.key IN $datasets }
  AND NOT EXISTS {
    MATCH (keyed)-[link:ENCODES]->(protein)
    WHERE link.dataset IN $datasets AND split(keyed.id, ':')[0] = split(gene.id, ':')[0]
  }
RETURN record.id AS id, record:Gene AS is_gene, other.id AS other,
  other.taxon IS NOT NULL AND record.taxon IS NOT NULL AS same_taxon
