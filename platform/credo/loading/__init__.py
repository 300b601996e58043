"""From files to datasets in force."""

from credo.loading.loader import Loader, Source
from credo.loading.report import LoadReport

__all__ = ["LoadReport", "Loader", "Source"]
