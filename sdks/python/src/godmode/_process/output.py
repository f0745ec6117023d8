"""Makes what agent code prints or logs into its task's logs, and copies it to the process's own."""

import io
import logging
import sys
import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import BinaryIO, TextIO

from .._limits import MESSAGE_CHARS, shorten
from .._runtime.own_code import is_own
from .._runtime.scope import SCOPE
from .._wire import TaskFields

Printer = Callable[[str, str, TaskFields | None], None]
"""Takes the level, the text, and the task that it came from."""

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}

_is_captured: ContextVar[bool] = ContextVar("godmode logged", default=False)


def _write(printer: Printer, level: str, text: str, fields: dict[str, object] | None = None) -> None:
    attempt = scope.attempt if (scope := SCOPE.get()) else None
    if attempt and not attempt.is_over:
        if attempt.reporter.is_full or attempt.reporter.is_muted:
            return
        attempt.reporter.log(text, fields)
    printer(level, shorten(text), attempt.assignment["task"] if attempt and not attempt.is_over else None)


class _Stream(io.TextIOBase):
    """Stands for stdout or stderr. What is written to `buffer` or to the descriptor goes only to the process's log."""

    encoding = "utf-8"

    def __init__(self, printer: Printer, level: str, real: TextIO) -> None:
        self._printer = printer
        self._level = level
        self._real = real
        self._unfinished: dict[tuple[object, int], str] = {}

    @property
    def buffer(self) -> BinaryIO:
        return self._real.buffer

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        scope = SCOPE.get()
        if not _is_captured.get() and not (scope and scope.attempt.reporter.is_muted):
            # `print` writes its arguments one by one, and another thread may come between them.
            whole = self._unfinished.pop(self._writer, "") + text
            lines, _, rest = (whole, "", "") if len(whole) > MESSAGE_CHARS else whole.rpartition("\n")
            if rest:
                self._unfinished[self._writer] = rest
            if lines.strip():
                _write(self._printer, self._level, lines.removesuffix("\n"))
        return len(text)

    def finish(self, attempt: object) -> list[str]:
        return [self._unfinished.pop(writer) for writer in list(self._unfinished) if writer[0] is attempt]

    def reconfigure(self, **_: object) -> None:
        pass

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._real.fileno()

    @property
    def _writer(self) -> tuple[object, int]:
        scope = SCOPE.get()
        return scope.attempt if scope and not scope.attempt.is_over else None, threading.get_ident()


class Output:
    """
    A record is taken as a logger hands it on, and not by a handler. With one, `logging.basicConfig` would do nothing,
    or remove it, and a logger that does not propagate would be missed.
    """

    def __init__(self, printer: Printer) -> None:
        self._before = (sys.stdout, sys.stderr, logging.getLogger().level, logging.Logger.callHandlers)
        self._streams = [_Stream(printer, "info", sys.stdout), _Stream(printer, "warn", sys.stderr)]
        sys.stdout, sys.stderr = self._streams
        logging.getLogger().setLevel(logging.INFO)
        call_handlers = logging.Logger.callHandlers

        def capture(logger: logging.Logger, record: logging.LogRecord) -> None:
            # Libraries say much at this level, such as the URL of each request.
            is_wanted = record.levelno != logging.INFO or _has_own_level(logger) or is_own(record.pathname)
            if is_wanted and not _is_captured.get():
                try:
                    _write(printer, _level_of(record), logging.Formatter().format(record), _fields_of(record))
                except Exception:
                    logging.Handler().handleError(record)
            token = _is_captured.set(True)
            try:
                call_handlers(logger, record)
            finally:
                _is_captured.reset(token)

        logging.Logger.callHandlers = capture  # type: ignore[method-assign, assignment]

    def close(self) -> None:
        """Puts back what it has replaced."""
        sys.stdout, sys.stderr, level, logging.Logger.callHandlers = self._before  # type: ignore[method-assign]
        logging.getLogger().setLevel(level)

    def unfinished_lines(self, attempt: object) -> list[str]:
        """What an attempt has printed with no line end."""
        return [line for stream in self._streams for line in stream.finish(attempt)]


def _has_own_level(logger: logging.Logger) -> bool:
    return logger.parent is not None and (logger.level != logging.NOTSET or _has_own_level(logger.parent))


def _level_of(record: logging.LogRecord) -> str:
    return "error" if record.levelno >= logging.ERROR else "warn" if record.levelno >= logging.WARNING else "info"


def _fields_of(record: logging.LogRecord) -> dict[str, object]:
    extra = {name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS}
    return {"level": record.levelname.lower(), "logger": record.name, **extra}
