// One dataset's clusters, each with its members' ids, ranks and identities.
MATCH (:Dataset {key: $key})-[:DESCRIBES|MENTIONS]->(cluster:Cluster)
WITH DISTINCT cluster
RETURN cluster.id AS id, [(cluster)-[link:HAS_MEMBER {dataset: $key}]->(protein) |
  [protein.id, toIntegerOrNull(link.rank), toFloatOrNull(link.identity)]] AS members
