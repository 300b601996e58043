// The lengths of the sequences of those of some records that a dataset in force describes or mentions.
UNWIND $ids AS id
MATCH (record:Record {id: id})
WITH id, [(record)<-[tie:DESCRIBES|MENTIONS]-(dataset) WHERE dataset.key IN $datasets |
  CASE WHEN tie.checksum IS NULL OR dataset.live THEN 0 ELSE tie.length END] AS lengths
WHERE size(lengths) > 0
RETURN collect([id, [length IN lengths WHERE length > 0]]) AS lengths
