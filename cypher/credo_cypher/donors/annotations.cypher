// What is said of some proteins, of their aliases and of their genes, and the proteins' clusters.
UNWIND $ids AS id
MATCH (protein:Record {id: id})
CALL (protein) {
  MATCH (protein)-[:SAME_AS|ENCODES*0..2]-(holder)
  WITH DISTINCT holder
  MATCH (holder)-[link:HAS_FUNCTION|HAS_ACTIVITY|IN_COG|HAS_NAME]->(term)
  WHERE link.dataset IN $datasets AND link.qs * link.qr > 0
  RETURN collect(DISTINCT term.id) AS terms,
    count(DISTINCT CASE WHEN link.evidence IN $experimental THEN term END) AS experiments
}
WITH protein, terms, experiments WHERE size(terms) > 0
RETURN collect([protein.id, protein.checksum, protein.length, terms, experiments,
  [(protein)<-[link:HAS_MEMBER]-(cluster) WHERE link.dataset IN $datasets | cluster.id]]) AS donors
