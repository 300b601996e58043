"""From seeds to rankings: search, pull, simulate, write back."""
