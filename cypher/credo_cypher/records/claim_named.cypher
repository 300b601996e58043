// One claim with this source or evidence code, if there is any.
MATCH ()-[claim]->(:Record) WHERE claim.source = $name OR claim.evidence = $name
RETURN true AS found LIMIT 1
