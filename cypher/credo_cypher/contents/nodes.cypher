// All nodes, in blocks that each have one set of labels. Going by id keeps one block in memory.
CALL () { MATCH (node) RETURN max(id(node)) AS last }
UNWIND range(0, coalesce(last, -1), $block) AS first
CALL (first) {
  UNWIND range(first, first + $block - 1) AS number
  MATCH (node) WHERE id(node) = number
  RETURN labels(node) AS labels, collect(number) AS numbers, collect(properties(node)) AS properties
}
RETURN labels, numbers, properties
