// A record goes by what a result file calls it, for as long as no dataset names it.
UNWIND keys($names) AS id
MATCH (record:Record {id: id})
SET record.name = CASE WHEN record.name IN [id, record.called] THEN $names[id] ELSE record.name END
SET record.called = $names[id]
