// It counts no sequences, so that no reply calls for a new search index.
MERGE (dataset:Dataset {key: $key})
ON CREATE SET dataset += {
  state: 'loaded', live: true, replies: 0, records: 0, links: 0, sequences: 0, hmms: 0, members: 0
}
SET dataset += $properties, dataset.loaded = datetime()
