MATCH (verdict:Verdict) WHERE verdict.grounds IS NOT NULL
RETURN elementId(verdict) AS element, verdict.seed AS seed, verdict.record AS record,
  verdict.seed IS NULL OR EXISTS {
    MATCH (seed:Seed {name: verdict.seed}) WHERE coalesce(seed.checksum = verdict.checksum, true)
  } AS has_seed,
  verdict.grounds AS grounds
