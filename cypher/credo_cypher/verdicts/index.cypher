CREATE INDEX credo_verdict IF NOT EXISTS FOR (n:Verdict) ON (n.key)
