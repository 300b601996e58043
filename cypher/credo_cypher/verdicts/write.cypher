// A verdict names what it is about and has no link to it, so nothing that is deleted takes it along.
UNWIND $verdicts AS said
MERGE (verdict:Verdict {key: said.key})
SET verdict += said {.*, serial: $serial, when: datetime(said.when), withdrawn: datetime(said.withdrawn)}
