"""Why an answer has its score: paths, contributions and citations."""
