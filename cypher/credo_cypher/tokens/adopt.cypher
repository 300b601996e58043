// The driver turns the offset of a time that it has read into a zone, which is undone here.
FOREACH (said IN $tokens |
  MERGE (token:Credo {id: said.id})
  SET token:Token, token = said {.*, created: datetime({datetime: said.created, timezone: 'Z'})}
)
FOREACH (sha256 IN $issued | MERGE (:Credo {id: 'issued ' + sha256, issued: sha256}))
FOREACH (_ IN CASE WHEN $is_lost THEN [1] END | MERGE (:Credo {id: 'lost revocations', lost: true}))
