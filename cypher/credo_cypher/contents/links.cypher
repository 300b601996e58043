// All links, in blocks that each have one type. Going by id keeps one block in memory.
CALL () { MATCH ()-[link]->() RETURN max(id(link)) AS last }
UNWIND range(0, coalesce(last, -1), $block) AS first
CALL (first) {
  UNWIND range(first, first + $block - 1) AS number
  MATCH (subject)-[link]->(target) WHERE id(link) = number
  RETURN type(link) AS type, collect(id(subject)) AS subjects, collect(id(target)) AS targets,
    collect(properties(link)) AS properties
}
RETURN type, subjects, targets, properties
