// Every gene, with the proteins that it encodes.
MATCH (gene:Record:Gene)
RETURN gene.id AS id,
  [(gene)-[link:ENCODES]->(protein) WHERE link.dataset IN $datasets | protein.id] AS proteins
