// Every protein that has a sequence from these datasets, with the checksum of the one that it shows.
MATCH (dataset:Dataset)-[claim:DESCRIBES]->(protein:Protein)
WHERE dataset.key IN $datasets AND claim.checksum = protein.checksum
RETURN collect([protein.id, protein.checksum]) AS checksums
