"""How Credo names itself to other sites. Some refuse the default names of libraries."""

from importlib.metadata import version

import requests


def new_session() -> requests.Session:
    """Give a session that keeps its connections open, and sends Credo's User-Agent."""
    session = requests.Session()
    session.headers["User-Agent"] = f"credo/{version('credo-graph')}"
    return session
