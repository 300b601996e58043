// A record shows, for each attribute, what its most trusted claim says. Ties are broken by
// content, never by the order of loading. $blank has null for all that a claim may have set.
UNWIND $ids AS id
MATCH (record:Record {id: id})
OPTIONAL MATCH (record)<-[claim:DESCRIBES]-(dataset) WHERE dataset.key IN $datasets
WITH record, claim
ORDER BY claim.ps * claim.pr, claim.isoform IS NULL, claim.weight, dataset.sha256, claim.given
WITH record, collect(claim) AS claims
SET record += $blank, record.name = record.id, record.ps = 1.0, record.pr = 1.0
FOREACH (claim IN claims | SET record += claim {.*, given: null, isoform: null, weight: null, hmm: null})
