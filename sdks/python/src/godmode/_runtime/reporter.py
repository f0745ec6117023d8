import asyncio
import contextvars
import functools
import math
import threading
import time
from collections.abc import Callable, Mapping

from pydantic import JsonValue

from .._limits import LOGS_PER_ATTEMPT, MESSAGE_CHARS, PAYLOAD_BYTES, length_of, megabytes, shorten
from .._values.plain import NotJsonError, size_of, to_plain, to_text
from .._wire import Report
from .scope import RunningStep, running_step
from .text_stream import Piece, TextStream

_THROTTLE = 0.025
"""Text and progress are each sent at most once in so many seconds."""


def _storable(fields: Mapping[str, object]) -> dict[str, JsonValue]:
    def plain(value: object) -> JsonValue:
        try:
            # The path is as deep as in a request over HTTP, which would be refused whole.
            return to_plain(value, ("body", "messages", 0, "fields", ""))
        except NotJsonError:
            return str(value)

    kept = {str(name): plain(value) for name, value in fields.items()}
    # The supervisor drops the whole line if its fields pass the limit.
    return kept if length_of(to_text(kept)) <= MESSAGE_CHARS else {"omitted": "The fields were too large."}


class Reporter:
    """Turns one attempt's logs, progress and text into a bounded number of events, in order. Any thread may call it."""

    def __init__(self, send: Callable[[Report], None]) -> None:
        self.is_replaying: Callable[[], bool] = lambda: False
        self.is_closed = False
        self._send = send
        self._loop = asyncio.get_running_loop()
        self._thread = threading.get_ident()
        self._logs = 0
        self._text_bytes = 0
        self._text = TextStream(send, self._admits)
        self._progress: Report | None = None
        self._last_flush = -math.inf
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_muted(self) -> bool:
        """During a replay, the handler only repeats an earlier attempt's output."""
        return not self.is_closed and self.is_replaying() and not running_step()

    @property
    def is_full(self) -> bool:
        return self._logs > LOGS_PER_ATTEMPT

    def log(self, message: str, fields: Mapping[str, object] | None = None) -> None:
        if self.is_full or self.is_muted:
            return
        self._logs += 1
        if self.is_full:
            message, fields = f"This attempt has logged {LOGS_PER_ATTEMPT} lines. The rest are dropped.", None
        event: Report = {"type": "log", "message": shorten(message)}
        if fields:
            event["fields"] = _storable(fields)
        self._on_loop(functools.partial(self.record, event))

    def progress(self, fraction: float, note: str | None) -> None:
        if self.is_muted:
            return
        event: Report = {"type": "progress", "fraction": min(1.0, max(0.0, float(fraction)))}
        if note is not None:
            event["note"] = shorten(str(note))

        def keep() -> None:
            self._progress = event
            self._throttle()

        self._on_loop(keep)

    def emit(self, text: str, *, is_from_model: bool = False) -> None:
        if self.is_muted:
            return
        piece = Piece(text, running_step(), is_from_model)

        def add() -> None:
            self._text.add(piece)
            self._throttle()

        self._on_loop(add)

    def void_text_of(self, step: RunningStep | None, *, is_final: bool) -> None:
        """For a try that has failed. What code has emitted in the final one stays, since no other takes its place."""
        if step:
            step.voids = "model text" if is_final else "all text"
            self._on_loop(lambda: self._text.take_back_void() if step.has_text else None)

    def record(self, report: Report) -> None:
        if not self.is_closed:
            # A replay emits nothing again, so all the text before a step must be stored with it.
            self._flush()
            self._send(report)

    def close(self) -> None:
        """Later output is dropped."""
        self._flush()
        self.is_closed = True

    def _on_loop(self, action: Callable[[], None]) -> None:
        if self.is_closed:
            return
        if threading.get_ident() == self._thread:
            action()
        else:
            self._loop.call_soon_threadsafe(self._on_loop, action, context=contextvars.Context())

    def _admits(self, text: str) -> bool:
        if self._text_bytes > PAYLOAD_BYTES:
            return False
        self._text_bytes += size_of(text)
        if self._text_bytes > PAYLOAD_BYTES:
            self.log(f"This attempt has emitted over {megabytes(PAYLOAD_BYTES)} of text. The rest is dropped.")
        return self._text_bytes <= PAYLOAD_BYTES

    def _throttle(self) -> None:
        # It looks at the clock as well as setting a timer, since no timer fires while a handler computes.
        if time.monotonic() - self._last_flush >= _THROTTLE:
            self._flush()
        elif not self._timer:
            self._timer = self._loop.call_later(_THROTTLE, self._flush, context=contextvars.Context())

    def _flush(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._text.buffered or self._progress:
            self._text.flush()
            if self._progress:
                self._send(self._progress)
            self._progress, self._last_flush = None, time.monotonic()
