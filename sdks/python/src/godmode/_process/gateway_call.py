"""One request to the gateway: whose it is, and what becomes of it when the supervisor goes away."""

import random
from types import ModuleType
from typing import TYPE_CHECKING, cast
from urllib.parse import quote

from .._runtime.scope import SCOPE, running_step

if TYPE_CHECKING:
    from httpx2 import Request, Response

_PLACEHOLDER_KEY = b"godmode-placeholder-key"
_STEP_HEADER = "godmode-step"
_TRY_HEADER = "godmode-try"
_OUTAGE_NOTE = b": godmode unavailable\n"
_FIRST_DELAY = 0.1
_LONGEST_DELAY = 2.0

_OWN_KEY_REMEDY = (
    "To call a provider directly, with no budget and no record, name its key in the agent's `sandbox.env`."
)
_NO_ATTEMPT = (
    "This call belongs to no attempt, so no task would pay for it. Make it from the handler, start a thread for it "
    f"with asyncio.to_thread, or give the client `ctx.token` as its key. {_OWN_KEY_REMEDY}"
)


def _refusal(library: ModuleType, message: str) -> "Response":
    """An answer and not an exception, which clients would report only as a connection that failed."""
    error = {"type": "authentication_error", "code": "unauthorized", "message": message}
    return cast("Response", library.Response(401, json={"type": "error", "error": error}))


def _has_placeholder(request: "Request") -> bool:
    return any(
        _PLACEHOLDER_KEY in text for text in (request.url.raw_path, *(value for _, value in request.headers.raw))
    )


def refusal_elsewhere(library: ModuleType, request: "Request") -> "Response | None":
    """For a request that is not to the gateway."""
    if not _has_placeholder(request):
        return None
    origin = f"{request.url.scheme}://{request.url.netloc.decode()}"
    return _refusal(library, f"The gateway does not serve {origin}. {_OWN_KEY_REMEDY}")


class GatewayCall:
    def __init__(self, library: ModuleType, request: "Request") -> None:
        scope = SCOPE.get()
        self._library = library
        self._attempt = scope.attempt if scope and not (scope.attempt.is_over or scope.run.steps.fault) else None
        self._delay = _FIRST_DELAY
        self._tail = b""
        self.outages: tuple[type[Exception], ...] = (
            library.NetworkError,
            library.RemoteProtocolError,
            library.ConnectTimeout,
        )
        self.refusal = _refusal(library, _NO_ATTEMPT) if not self._attempt and _has_placeholder(request) else None
        self.request = request
        if self._attempt:
            self._attempt.is_cut_off = False
            self.request = self._signed(request, self._attempt.assignment["token"])

    @property
    def can_repeat(self) -> bool:
        """A client gives up within seconds, and a supervisor's restart would then fail the attempt."""
        attempt = self._attempt
        is_live = attempt is not None and not attempt.is_over and attempt.aborted_for is None
        return is_live and isinstance(self.request.stream, self._library.ByteStream)

    def next_delay(self) -> float:
        delay, self._delay = self._delay, min(self._delay * 2, _LONGEST_DELAY)
        return delay * random.uniform(0.5, 1)

    def note_chunk(self, chunk: bytes) -> None:
        text = self._tail + chunk
        self._tail = text[-len(_OUTAGE_NOTE) :]
        if _OUTAGE_NOTE in text:
            self.note_cut()

    def note_cut(self) -> None:
        """A stream that has begun cannot be sent again, so its attempt is told."""
        if self._attempt:
            self._attempt.is_cut_off = True

    def _signed(self, request: "Request", token: str) -> "Request":
        """A copy, since the client's own request goes into its logs, its errors and its redirects."""
        headers = [(name, value.replace(_PLACEHOLDER_KEY, token.encode())) for name, value in request.headers.raw]
        signed: Request = self._library.Request(
            request.method, request.url, headers=headers, stream=request.stream, extensions=request.extensions
        )
        if (step := running_step()) and _STEP_HEADER not in signed.headers:
            step.has_called_model = True
            signed.headers.update({_STEP_HEADER: quote(step.recorded.name, ""), _TRY_HEADER: str(step.recorded.tries)})
        return signed
