// A record shows, for each attribute, what the most trusted claim of the highest standing says.
// Ties are broken by content, never by the order of loading.
// $blank has null for all that a claim which is now gone may have set.
UNWIND $ids AS id
MATCH (record:Record {id: id})
OPTIONAL MATCH (record)<-[claim:DESCRIBES]-(dataset) WHERE dataset.key IN $datasets
WITH record, claim {
  .*, dataset: dataset.key, release: claim.release,
  given: null, isoform: null, weight: null, hmm: null, live_reply: null
} AS said
ORDER BY
// include datasets/standing
  , claim.ps * claim.pr, claim.isoform IS NULL, claim.weight,
  dataset.sha256, claim.given, dataset.key, claim.live_reply
WITH record, collect(said) AS claims
SET record += $blank, record += {
  name: coalesce(record.called, record.id), ps: 1.0, pr: 1.0, dataset: null, release: null
}
FOREACH (claim IN claims | SET record += claim)
