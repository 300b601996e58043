"""One exchange with a provider. The user's address and keys are known here and nowhere else."""

import os
import time
from typing import Any
from urllib.parse import quote, quote_plus, urljoin, urlsplit

import requests

from credo.live.settings import Settings
from credo.model.services import PassingError, Reply, Request, ServiceError
from credo.web_client import new_session

MAX_BYTES = 300_000_000
_CONNECT_TIMEOUT = 10
#: A reply that trickles may take this many timeouts in all.
_TRICKLE = 5
_REDIRECTS = 3


class SilenceError(PassingError):
    """A provider cannot be reached, or does not answer in time."""


class Transport:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._session = new_session()

    def close(self) -> None:
        self._session.close()

    def send(self, request: Request) -> Reply:
        """Secrets go in the body, as addresses end up in logs. An echo of one is blanked."""
        given = secrets(request)
        url, query = self._address(request, request.provider.url, request.path), request.query
        is_get = request.form is None and request.json is None
        for _ in range(_REDIRECTS + 1):
            status, headers, text = self._exchange(
                "GET" if is_get else "POST",
                url,
                headers={"Accept": request.accept},
                params=query,
                data={**(request.form or {}), **given},
                json=request.json,
            )
            if not (is_get and status // 100 == 3 and "location" in headers):
                break
            url, query = self._address(request, url, headers["location"]), {}
        for secret in given.values():
            for form in {secret, quote(secret), quote_plus(secret)}:
                text = text.replace(form, "***")
                headers = {name: value.replace(form, "***") for name, value in headers.items()}
        return Reply(status, headers, text)

    def _address(self, request: Request, base: str, path: str) -> str:
        """A reply may name the next page, but not send Credo to another host."""
        home = urlsplit(request.provider.url)
        parts = urlsplit(self._settings.unlocate(urljoin(base, path)))
        if parts.netloc.removesuffix(":443") != home.netloc:
            raise ServiceError(f"it points to another host, {parts.hostname}")
        return parts._replace(scheme=home.scheme, netloc=home.netloc).geturl()

    def _exchange(self, method: str, url: str, **parts: Any) -> tuple[int, dict[str, str], str]:
        """The library's own messages are left out, for they quote addresses and proxies."""
        timeout, host = self._settings.timeout, self._settings.host(url)
        started, body = time.monotonic(), bytearray()
        try:
            with self._session.request(
                method,
                self._settings.locate(url),
                **parts,
                timeout=(min(timeout, _CONNECT_TIMEOUT), timeout),
                allow_redirects=False,
                stream=True,
            ) as response:
                # InterPro's 204 can have stray bytes. Left unread, they go with the connection.
                for piece in response.iter_content(1 << 14) if response.status_code != 204 else ():
                    body += piece
                    if len(body) > MAX_BYTES:
                        raise ServiceError(f"its reply has over {MAX_BYTES:,} bytes")
                    if time.monotonic() - started > _TRICKLE * timeout:
                        raise requests.Timeout
        except requests.exceptions.SSLError:
            raise SilenceError(f"no secure connection can be made to {host}") from None
        except requests.RequestException as error:
            if isinstance(error, requests.Timeout) or time.monotonic() - started >= timeout:
                raise SilenceError(f"{host} did not answer in time") from None
            if isinstance(error, requests.ConnectionError):
                raise SilenceError(f"{host} cannot be reached") from None
            raise PassingError(f"its reply broke off ({type(error).__name__})") from None
        headers = {name.lower(): value for name, value in response.headers.items()}
        headers.pop("set-cookie", None)
        return response.status_code, headers, body.decode("utf-8-sig", "replace")


def secrets(request: Request) -> dict[str, str]:
    """Give the fields that the environment adds to a form."""
    found = {}
    for field, variable, required in request.provider.secrets if request.form is not None else ():
        if value := os.environ.get(variable, "").strip():
            found[field] = value
        elif required:
            raise ServiceError(f"it needs your {field}; set {variable}")
    return found
