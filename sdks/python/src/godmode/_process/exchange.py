"""One attempt's traffic with the supervisor over HTTP, for a process that has no worker to carry it."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NotRequired, TypedDict, cast

from .._limits import PAGE_ITEMS, PAYLOAD_BYTES
from .._values.plain import to_text
from .._wire import Outcome, Report, StepRecord
from ..client.errors import ApiError
from ..client.transport import Call, Transport

_HOLD_SECONDS = 30
_PAUSE_SECONDS = 0.1


class _Answer(TypedDict):
    steps: list[StepRecord]
    held: NotRequired[object]


class Exchange:
    """It has threads of its own, so that what is reported is stored even if the handler then blocks the loop."""

    def __init__(
        self,
        transport: Transport,
        position: int,
        on_step: Callable[[StepRecord], None],
        on_refusal: Callable[[ApiError], None],
    ) -> None:
        """`position` is the last in the record. Both callbacks are called in other threads, steps in their order."""
        self._transport = transport
        self._position = position
        self._on_step = on_step
        self._on_refusal = on_refusal
        self._changed = threading.Condition()
        self._unsent: deque[str] = deque()
        """A message stays here, as JSON text, until it is stored."""
        self._sent = 0
        self._held: dict[str, object] = {}
        self._is_refused = False

    def start(self) -> None:
        for work in (self._send_all, self._listen):
            threading.Thread(target=self._until_refused, args=[work], name="godmode-exchange", daemon=True).start()

    def send(self, report: Report) -> None:
        with self._changed:
            self._unsent.append(to_text(report))
            self._changed.notify_all()

    def flush(self) -> None:
        """Blocks until every message is stored, or none can be any more."""
        with self._changed:
            self._changed.wait_for(lambda: not self._unsent or self._is_refused)

    def end(self, outcome: Outcome, *, lingers: bool) -> None:
        """Blocks, and raises `ApiError` if it is refused."""
        self.flush()
        body = to_text({"outcome": outcome, "lingers": lingers, **self._held})
        self._transport.send(Call("POST", "/v1/attempt/outcome", content=body.encode()))

    def _until_refused(self, work: Callable[[], None]) -> None:
        try:
            while True:
                work()
        except ApiError as error:
            self._on_refusal(error)
            with self._changed:
                self._is_refused = True
                self._changed.notify_all()

    def _send_all(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._unsent)
            batch = self._next_batch()
        answer = self._report(batch, {"sent": self._sent, **self._held}, 0)
        with self._changed:
            self._sent += len(batch)
            self._held = {"held": answer["held"]}
            for _ in batch:
                self._unsent.popleft()
            self._changed.notify_all()

    def _next_batch(self) -> list[str]:
        batch: list[str] = []
        chars = 0
        for message in self._unsent:
            chars += len(message)
            if batch and (chars > PAYLOAD_BYTES or len(batch) == PAGE_ITEMS):
                break
            batch.append(message)
        return batch

    def _listen(self) -> None:
        """For the waits that end, and for the 401 that says that the attempt has."""
        if not self._report([], {}, _HOLD_SECONDS)["steps"]:
            # A supervisor that is stopping holds no request.
            time.sleep(_PAUSE_SECONDS)

    def _report(self, messages: list[str], fields: dict[str, object], wait: int) -> _Answer:
        rest = to_text({"after": self._position, **fields}).removeprefix("{")
        body = f'{{"messages":[{",".join(messages)}],{rest}'.encode()
        answer = cast("_Answer", self._transport.json(Call("POST", "/v1/attempt/reports", content=body, wait=wait)))
        with self._changed:
            for step in answer["steps"]:
                # The other thread may have been given the same step.
                if step["position"] is None or step["position"] > self._position:
                    self._position = step["position"] or self._position
                    self._on_step(step)
        return answer
