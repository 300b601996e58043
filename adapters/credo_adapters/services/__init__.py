"""The public databases that `--live` asks."""
