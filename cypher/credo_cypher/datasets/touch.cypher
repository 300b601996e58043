// Marks the datasets of files as perhaps edited, so that loading one again reads it anew.
MATCH (dataset:Dataset {state: 'loaded'}) WHERE dataset.live IS NULL AND dataset.touched IS NULL
SET dataset.touched = true
