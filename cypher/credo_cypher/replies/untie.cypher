// Lets go of the records that no link of the dataset has at an end any more.
UNWIND $ids AS id
MATCH (record:Record {id: id})
WHERE NOT EXISTS { MATCH (record)-[link]-(:Record) WHERE link.dataset = $key }
WITH record, [(record)<-[tie:MENTIONS]-(dataset) WHERE dataset.key = $key | tie] AS ties
FOREACH (tie IN ties | DELETE tie)
WITH record WHERE NOT EXISTS { (record)<-[:DESCRIBES|MENTIONS]-() }
SET record:Orphan
