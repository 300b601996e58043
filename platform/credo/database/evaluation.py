"""The commands that measure how good the scores are."""

from credo.database.access import Access


class EvaluationCommands(Access):
    pass
