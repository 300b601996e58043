// For some genes the proteins with their symbol, and for some proteins the genes, unless the two
// are of different taxa or a key joins them already.
UNWIND $ids AS id
MATCH (record:Record {id: id}) WHERE (record:Gene OR record:Protein) AND record.symbol IS :: STRING NOT NULL
WITH record, 'symbol:"' + replace(replace(record.symbol, '\\', '\\\\'), '"', '\\"') + '"' AS search
CALL db.index.fulltext.queryNodes('credo_text', search) YIELD node AS other
WITH record, other
WHERE other.symbol = record.symbol AND CASE WHEN record:Gene THEN other:Protein ELSE other:Gene END
  AND coalesce(toString(other.taxon) = toString(record.taxon), true)
  AND EXISTS { MATCH (other)<-[:DESCRIBES]-(dataset) WHERE dataset.key IN $datasets }
  AND NOT EXISTS { MATCH (record)-[link:ENCODES]-(other) WHERE link.dataset IN $datasets }
RETURN record.id AS id, record:Gene AS is_gene, other.id AS other,
  other.taxon IS NOT NULL AND record.taxon IS NOT NULL AS same_taxon
