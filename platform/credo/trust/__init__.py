"""Trust profiles: from the attributes of a claim to its probabilities."""

from credo.trust.profile import SHIPPED, Metrics, Profile, Rivals
from credo.trust.transfer import Transfer

__all__ = ["SHIPPED", "Metrics", "Profile", "Rivals", "Transfer"]
