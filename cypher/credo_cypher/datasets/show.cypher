// A record shows, for each attribute, what its most trusted claim says. A claim with a sequence
// comes first, as it is of the entry itself: a GAF's name for a TrEMBL protein must not lift its
// Ps. So does one with a gene's RefSeq status. Ties are broken by content, never by the order of
// loading.
// $blank has null for all that a claim which is now gone may have set.
UNWIND $ids AS id
MATCH (record:Record {id: id})
OPTIONAL MATCH (record)<-[claim:DESCRIBES]-(dataset) WHERE dataset.key IN $datasets
WITH record, claim {
  .*, dataset: dataset.key, release: claim.release,
  given: null, isoform: null, weight: null, hmm: null, live_reply: null
} AS said
ORDER BY claim.checksum IS NOT NULL, record:Gene AND claim.status IS NOT NULL,
  claim.ps * claim.pr, claim.isoform IS NULL, claim.weight,
  dataset.sha256, claim.given, dataset.key, claim.live_reply
WITH record, collect(said) AS claims
SET record += $blank, record += {name: record.id, ps: 1.0, pr: 1.0, dataset: null, release: null}
FOREACH (claim IN claims | SET record += claim)
