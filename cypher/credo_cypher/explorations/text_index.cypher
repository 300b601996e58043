// Made by the first query, so that a graph which is never queried loads without it.
CREATE FULLTEXT INDEX credo_text IF NOT EXISTS FOR (n:Record)
ON EACH [n.name, n.symbol, n.synonyms, n.mnemonic, n.locus_tag]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words'}}
