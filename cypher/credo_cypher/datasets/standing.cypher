// Which claims about a record come first, however far each is trusted. One with a sequence is of the
// entry itself: a GAF's name for a TrEMBL protein must not lift its Ps. So is a gene's RefSeq status.
CASE WHEN claim.checksum IS NOT NULL THEN 2 WHEN record:Gene AND claim.status IS NOT NULL THEN 1 ELSE 0 END
