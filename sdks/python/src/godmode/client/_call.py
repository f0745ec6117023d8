"""A call to the API as data, and the HTTP request that it becomes."""

import re
from collections.abc import AsyncIterable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import quote
from uuid import uuid4

import httpx2

from .._values.plain import NotJsonError, Path, format_path, to_plain, to_text
from .errors import ApiError, Issue, invalid_request

RESPONSE_TIMEOUT = 30
SLOW_TIMEOUT = 3600
ABSENT = object()

Query = Mapping[str, str | int | bool | list[str] | None]


@dataclass(frozen=True)
class Call:
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
    path: str
    query: Query = field(default_factory=dict)
    headers: Mapping[str, str | None] = field(default_factory=dict)
    body: object = ABSENT
    """Sent as JSON."""
    content: bytes | Iterable[bytes] | AsyncIterable[bytes] | None = None
    """Sent as it is, in place of `body`. A stream is sent once only."""
    wait: int = 0
    """Seconds that the supervisor may hold the request."""
    once: bool = False
    """Set for a call that is not idempotent, and so is never retried."""
    is_slow: bool = False
    """Set for a call whose duration grows with the amount of data. It gets a long timeout."""
    retry_for: float | None = None
    """Seconds, in place of the transport's."""

    @property
    def can_repeat(self) -> bool:
        return not self.once and isinstance(self.content, bytes | None)


def segment(name: str) -> str:
    """Makes a name or an id into one segment of a path, whatever it holds."""
    if not isinstance(name, str) or not name:
        raise invalid_request(f"A name or an id must be text that is not empty, and {name!r} is not.")
    # A URL's parser would take "." and ".." for steps along the path.
    return name.replace(".", "%2E") if name in (".", "..") else _escape(name)


def submission(path: str, body: object, idempotency_key: str | None = None, traceparent: str | None = None) -> Call:
    """A POST with an idempotency key, which is safe to retry."""
    key = uuid4().hex if idempotency_key is None else idempotency_key
    # A header holds only ASCII, and the supervisor strips one pair of quotes.
    quoted = '"' + re.sub(r"[^ -~]+", lambda found: _escape(found[0]), key) + '"'
    return Call("POST", path, body=body, headers={"idempotency-key": quoted, "traceparent": traceparent})


def request_of(call: Call, url: str, key: str | None) -> httpx2.Request:
    has_body = call.body is not ABSENT
    headers = {
        "content-type": "application/json" if has_body else None,
        **call.headers,
        "authorization": key and f"Bearer {key}",
        "prefer": f"wait={call.wait}" if call.wait else None,
    }
    timeout = SLOW_TIMEOUT if call.is_slow else RESPONSE_TIMEOUT + call.wait
    try:
        return httpx2.Request(
            call.method,
            url + call.path + _search_of(call.query),
            headers={name: _header(name, value) for name, value in headers.items() if value},
            content=_encode(call.body) if has_body else call.content,
            extensions={"timeout": httpx2.Timeout(timeout, connect=10).as_dict()},
        )
    except httpx2.InvalidURL as error:
        raise invalid_request(f"The request's URL is not valid: {error}") from None


def not_json(error: NotJsonError, within: Path = ()) -> ApiError:
    path = format_path((*within, *error.path))
    return invalid_request(f"{path or 'The body'}: {error.problem}", [Issue(path, error.problem)])


def _escape(text: str) -> str:
    try:
        return quote(text, safe="")
    except UnicodeEncodeError:
        raise invalid_request(f"{text!r} has half of a surrogate pair, which only a body can hold.") from None


def _search_of(query: Query) -> str:
    pairs = [
        f"{name}={_escape(str(value).lower() if isinstance(value, bool) else str(value))}"
        for name, values in query.items()
        for value in (values if isinstance(values, list) else [values])
        if value is not None
    ]
    return f"?{'&'.join(pairs)}" if pairs else ""


def _header(name: str, value: str) -> str:
    value = value.strip()
    if value.isascii() and value.isprintable():
        return value
    # Without the value, which may be a key.
    raise invalid_request(f"The {name} header may hold only printable ASCII.")


def _encode(body: object) -> bytes:
    try:
        return to_text(to_plain(body, ())).encode()
    except NotJsonError as error:
        raise not_json(error) from None
