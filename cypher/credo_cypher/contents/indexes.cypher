// A constraint brings its own index, and one that has failed would fail again.
SHOW INDEXES YIELD name, state, owningConstraint, createStatement
WHERE owningConstraint IS NULL AND state <> 'FAILED'
RETURN name, createStatement AS statement
