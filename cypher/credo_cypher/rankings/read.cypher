UNWIND $keys AS key
MATCH (ranking:Ranking)-[:OF]->(:Seed {key: key})
WHERE $settings IS NULL
  OR ranking.current AND all(name IN keys($settings) WHERE coalesce(ranking[name], -1) = coalesce($settings[name], -1))
RETURN key, ranking {.seed, .batch, .profile, .trials, .current, .note, .stopped, .taxon, .taxon_id,
    packed_paths: ranking.paths} AS ranking,
  coalesce(ranking.incomplete, []) AS incomplete,
  [(ranking)-[r:RANKS]->(record) WHERE NOT r.kind IN $except_kinds |
    [r.kind, r.rank, record.id, coalesce(toStringOrNull(record.name), record.id),
      r.score, r.low, r.high, r.specific, r.evidence, coalesce(r.basis, '')]] AS answers
