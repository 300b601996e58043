// Sequences, with the domains that a program would find in them.
UNWIND $ids AS id
MATCH (protein:Record {id: id})
RETURN id, protein.sequence AS sequence, protein.checksum AS checksum,
  [(protein)-[link:HAS_DOMAIN]->(domain) WHERE link.dataset IN $datasets
    AND NOT EXISTS { (domain)-[:SAME_AS]->(:Cog) } |
    [type(link), domain.id, properties(link)]] AS domains
