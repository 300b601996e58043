"""What an adapter needs, and all that it may import: claims, the schema and the contracts."""

from credo.model.claims import (
    Attributes,
    Claim,
    Link,
    Origin,
    Record,
    Ref,
    Skip,
    Vocabulary,
    strongest,
)
from credo.model.contracts import Engine, Hit, Reader
from credo.model.errors import CredoError, InputError, ServerError
from credo.model.schema import Schema, standard_schema
from credo.model.table import Table
from credo.model.text import TextFile

__all__ = [
    "Attributes",
    "Claim",
    "CredoError",
    "Engine",
    "Hit",
    "InputError",
    "Link",
    "Origin",
    "Reader",
    "Record",
    "Ref",
    "Schema",
    "ServerError",
    "Skip",
    "Table",
    "TextFile",
    "Vocabulary",
    "standard_schema",
    "strongest",
]
