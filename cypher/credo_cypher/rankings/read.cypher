UNWIND $keys AS key
MATCH (ranking:Ranking)-[:OF]->(:Seed {key: key})
RETURN key, ranking {.seed, .batch, .profile, .trials, .current, .note, .stopped} AS ranking,
  coalesce(ranking.incomplete, []) AS incomplete,
  [(ranking)-[r:RANKS]->(record) |
    [r.kind, r.rank, record.id, coalesce(toStringOrNull(record.name), record.id),
      r.score, r.low, r.high, r.specific, r.evidence, coalesce(r.basis, '')]] AS answers
