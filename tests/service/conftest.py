import re
import time
from contextlib import contextmanager

import pytest
import requests

from genome.genome import load_reference


class Client(requests.Session):
    def __init__(self, process, address, token):
        super().__init__()
        self.process, self.address, self.trust_env = process, address, False
        self.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, url, **options):
        return super().request(method, self.address + url, timeout=60, **options)

    def finished(self, id):
        deadline = time.monotonic() + 120
        while (job := self.get(f"/jobs/{id}").json())["state"] == "pending":
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return job


@pytest.fixture
def serving(db, cli, write):
    """Start `credo serve`, and give a client that has a curator's token."""
    load_reference(db, write)
    token = db.create_token("Ann", "curate")

    @contextmanager
    def start(*options):
        with cli.start("serve", "--port", 0, *options) as process:
            try:
                address = re.search(r"http://[\d.:]+", process.stderr.readline())[0]
                with Client(process, address, token) as client:
                    yield client
            finally:
                process.kill()

    return start
