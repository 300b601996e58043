// The proteins that have a sequence to search with, and may have annotations to predict.
MATCH (protein:Protein:Record)
WHERE protein.checksum IS NOT NULL AND EXISTS {
  (protein)-[link:HAS_FUNCTION|IN_COG|HAS_ACTIVITY|ENCODES]-() WHERE link.dataset IN $datasets
}
RETURN collect(protein.id) AS ids
