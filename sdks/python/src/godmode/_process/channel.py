"""The pipes to and from the worker, which carry lines of JSON."""

import asyncio
import contextvars
import json
import os
import threading
from collections.abc import Callable

_FROM_WORKER = 3
_TO_WORKER = 4
_READ_BYTES = 1 << 18

Message = dict[str, object]


class Channel:
    """Any thread may send."""

    def __init__(self, loop: asyncio.AbstractEventLoop, on_message: Callable[[Message], None]) -> None:
        self._loop = loop
        self._on_message = on_message
        self._lock = threading.RLock()
        self._buffered: list[Message] = []
        self._unfinished = bytearray()
        self._pid = os.getpid()
        for fd in (_FROM_WORKER, _TO_WORKER):
            os.set_inheritable(fd, False)
            os.set_blocking(fd, True)
        loop.add_reader(_FROM_WORKER, self._read)

    def send(self, message: Message) -> None:
        """At once, since the next thing that this process does may be to block or to die."""
        with self._lock:
            self._buffered.append(message)
            self._flush()

    def send_soon(self, message: Message) -> None:
        """With whatever else this turn of the loop sends."""
        with self._lock:
            self._buffered.append(message)
            if len(self._buffered) == 1:
                self._loop.call_soon(self._flush, context=contextvars.Context())

    def _flush(self) -> None:
        with self._lock:
            messages, self._buffered = self._buffered, []
            # A forked copy of this process would write into the middle of a line.
            if not messages or os.getpid() != self._pid:
                return
            line = memoryview(f"{json.dumps(messages, separators=(',', ':'))}\n".encode())
            try:
                while line:
                    line = line[os.write(_TO_WORKER, line) :]
            except OSError:
                os._exit(1)

    def _read(self) -> None:
        try:
            chunk = os.read(_FROM_WORKER, _READ_BYTES)
        except OSError:
            chunk = b""
        if not chunk:
            os._exit(1)
        self._unfinished += chunk
        if b"\n" in chunk:
            *lines, self._unfinished = self._unfinished.split(b"\n")
            for line in lines:
                for message in json.loads(line):
                    self._on_message(message)
