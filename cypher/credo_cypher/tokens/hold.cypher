// No token can be revoked until this transaction ends.
MATCH (token:Token:Credo)
SET token.held = true
REMOVE token.held
