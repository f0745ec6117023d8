"""Pools of connections to a supervisor.

They are httpx2's transports and not its clients, which would keep cookies across keys, log every request, and send it
to whatever a proxy variable names.
"""

import asyncio
import os
import ssl
from functools import lru_cache

import httpx2

DEFAULT_URL = "http://127.0.0.1:4700"

# No cap on connections, since each wait holds one, and other calls must not queue behind them.
_LIMITS = httpx2.Limits(max_connections=None, max_keepalive_connections=64)


def supervisor_url(given: str | None) -> str:
    url = (os.environ.get("GODMODE_URL") or DEFAULT_URL) if given is None else given
    try:
        parsed = httpx2.URL(url)
    except httpx2.InvalidURL:
        parsed = httpx2.URL()
    if parsed.userinfo:
        raise ValueError("The supervisor's URL must not hold a user or a password. Give a key instead.")
    if parsed.scheme not in ("http", "https") or not parsed.host or "?" in url or "#" in url:
        raise ValueError(f"The supervisor's URL must be like {DEFAULT_URL}, and {url!r} is not.")
    return str(parsed).rstrip("/")


def _tls_for(url: str) -> ssl.SSLContext:
    if url.startswith("http:"):
        # It is never used, and loading the authorities is slow.
        return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return _trusting(*map(os.environ.get, ("NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR")))


@lru_cache(maxsize=4)
def _trusting(extra: str | None, *_read_by_httpx2: str | None) -> ssl.SSLContext:
    context = httpx2.create_ssl_context()
    # Python 3.13 turns this on, and would refuse a private authority that the workers accept.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    if extra:
        try:
            context.load_verify_locations(extra)
        except OSError as error:
            raise ValueError(f"NODE_EXTRA_CA_CERTS names {extra}, which cannot be loaded: {error}") from None
    return context


def open_pool(url: str, kind: type[httpx2.HTTPTransport] = httpx2.HTTPTransport) -> httpx2.HTTPTransport:
    return kind(verify=_tls_for(url), limits=_LIMITS)


class AsyncPools:
    """One pool for each event loop, since a connection works only in the loop that opened it."""

    def __init__(self, url: str, kind: type[httpx2.AsyncHTTPTransport] = httpx2.AsyncHTTPTransport) -> None:
        self._kind = kind
        self._tls = _tls_for(url)
        self._pools: dict[asyncio.AbstractEventLoop, httpx2.AsyncHTTPTransport] = {}

    def current(self) -> httpx2.AsyncHTTPTransport:
        loop = asyncio.get_running_loop()
        if loop not in self._pools:
            for other in list(self._pools):
                if other.is_closed():
                    self._pools.pop(other, None)
            self._pools[loop] = self._kind(verify=self._tls, limits=_LIMITS)
        return self._pools[loop]

    async def aclose(self) -> None:
        if pool := self._pools.pop(asyncio.get_running_loop(), None):
            await pool.aclose()
