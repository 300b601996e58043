"""Decides which tokens are in force once a dump has replaced a workspace's graph."""

from credo.store.tokens import TokenHistory


def merge(own: TokenHistory, dumped: TokenHistory) -> TokenHistory:
    """Keep the tokens of both that neither has revoked. Of two with one name, `own`'s stays."""
    refused = own.revoked | dumped.revoked
    absent = dumped.hashes - own.hashes
    if own.is_lost:
        refused |= absent
    elif own.has_had_any:
        # Credo 0.2 left no trace of a token that it revoked, so any of its tokens may be one.
        refused |= absent - set(dumped.issued)
    named = {t["name"]: t for t in (*dumped.tokens, *own.tokens) if t["sha256"] not in refused}
    return TokenHistory(
        list(named.values()),
        sorted({*own.issued, *dumped.issued}),
        own.has_had_any or dumped.has_had_any,
        own.is_lost or dumped.is_lost,
    )
