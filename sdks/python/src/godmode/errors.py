from pydantic import JsonValue


class FatalError(Exception):
    """Fails the task at once, with no retry. So does any exception whose `retryable` is `False`."""

    retryable = False


class AttemptError(Exception):
    """A failure that God Mode itself has diagnosed. Left uncaught, it ends the attempt with its `code`."""

    def __init__(self, code: str, message: str, *, retryable: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.retryable = retryable


class StepTimeoutError(AttemptError, TimeoutError):
    """A step ran past its `timeout`."""

    def __init__(self, message: str) -> None:
        super().__init__("timeout", message, retryable=True)


class ChildFailedError(AttemptError):
    """Raised by `ctx.call`. `child` has its `id`, `state` and `error`, or is `None` if the request was refused."""

    def __init__(self, message: str, child: dict[str, JsonValue] | None = None) -> None:
        super().__init__("child_failed", message)
        self.child = child
