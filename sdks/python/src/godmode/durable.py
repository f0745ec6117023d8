"""Makes each call of a framework's tool a step."""

import functools
import inspect
import sys
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, ParamSpec, Protocol, TypeVar, overload

from ._durations import Duration
from ._journal.step_try import Policy
from ._limits import length_of
from ._options import Retry
from ._runtime.scope import SCOPE
from .errors import AttemptError

if TYPE_CHECKING:
    from ._tools.tool import Tool

P = ParamSpec("P")
T = TypeVar("T")

_NAME_CHARS = 150
"""A step's name also has a digest, a number and the name of a part."""


class _Decorator(Protocol):
    """A call that a person has refused or edited gives text for the model."""

    @overload
    def __call__(self, function: Callable[P, Awaitable[T]], /) -> Callable[P, Coroutine[object, object, T | str]]: ...
    @overload
    def __call__(self, function: Callable[P, T], /) -> Callable[P, Coroutine[object, object, T | str]]: ...


@overload
def durable(function: Callable[P, Awaitable[T]], /) -> Callable[P, Coroutine[object, object, T]]: ...
@overload
def durable(function: Callable[P, T], /) -> Callable[P, Coroutine[object, object, T]]: ...
@overload
def durable(
    *,
    approve: bool | Callable[..., bool | Awaitable[bool]] = False,
    retry: Retry | None = None,
    timeout: Duration | None = None,
    undo: Callable[..., object] | None = None,
    name: str | None = None,
    summary: str | Callable[..., str] | None = None,
) -> _Decorator: ...
def durable(
    function: Callable[..., object] | None = None,
    /,
    *,
    approve: bool | Callable[..., object] = False,
    retry: Retry | None = None,
    timeout: Duration | None = None,
    undo: Callable[..., object] | None = None,
    name: str | None = None,
    summary: str | Callable[..., str] | None = None,
) -> object:
    """
    Put it on a tool's function, under the framework's own decorator. Each call is then a step, which a later attempt
    does not run again. With `approve`, a call waits for a person. That may be a test, which gets those of the tool's
    arguments that it names. The function becomes `async`, and one that was not runs in a thread.
    """

    def decorate(function: Callable[..., object]) -> object:
        # On demand, since a runner starts for every attempt and few have tools.
        from ._tools.langchain_sync import TOOL_ATTRIBUTE, refuse_sync_calls
        from ._tools.tool import Tool

        if not inspect.isroutine(function):
            raise TypeError("@durable takes a function. Put it under the framework's decorator, and name its options.")
        tool = Tool(function.__name__ if name is None else name, function, approve, retry, timeout, undo, summary)
        _check(tool)
        refuse_sync_calls()

        @functools.wraps(function)
        def call_durably(*args: object, **named: object) -> Coroutine[object, object, object]:
            if not (scope := SCOPE.get()):
                raise RuntimeError(
                    f'The durable tool "{tool.name}" was called outside any handler. Run its agent with '
                    "godmode.testing.try_agent, or call the bare function, which is its `__wrapped__`."
                )
            return scope.run.steps.must_await(tool.name, lambda: scope.run.tool_calls.call(tool, args, named))

        setattr(call_durably, TOOL_ATTRIBUTE, tool.name)
        return _as_coroutine_function(call_durably)

    return decorate if function is None else decorate(function)


def _check(tool: "Tool") -> None:
    from ._tools.approval import names_taken_by

    if not isinstance(tool.name, str) or not 0 < length_of(tool.name) <= _NAME_CHARS:
        raise ValueError(f"A durable tool's name must be text of 1 to {_NAME_CHARS} characters.")
    if inspect.isgeneratorfunction(tool.function) or inspect.isasyncgenfunction(tool.function):
        raise TypeError(f'The tool "{tool.name}" yields, and a step records one result. Return that.')
    if not (tool.undo is None or callable(tool.undo)):
        raise TypeError(f'The `undo` of the tool "{tool.name}" must be a function.')
    for option, given in (("approve", tool.approve), ("summary", tool.summary)):
        taken = names_taken_by(given) if callable(given) else None
        if unknown := [each for each in taken or () if each not in tool.signature.parameters]:
            raise TypeError(f'The `{option}` of "{tool.name}" takes `{unknown[0]}`, which is no argument of the tool.')
    if not (callable(tool.approve) or isinstance(tool.approve, bool)):
        raise TypeError(f'The `approve` of the tool "{tool.name}" must be True, False or a function.')
    try:
        Policy.of(tool.name, tool.retry, tool.timeout)
    except AttemptError as error:
        raise ValueError(str(error)) from None


def _as_coroutine_function(function: Callable[..., object]) -> object:
    """An `async def` runs nothing until it is awaited, so it could not notice a call that never is."""
    if sys.version_info >= (3, 12):
        return inspect.markcoroutinefunction(function)
    # Python 3.11 has no mark, and only `inspect` reads this flag.
    function.__code__ = function.__code__.replace(co_flags=function.__code__.co_flags | inspect.CO_COROUTINE)
    return function
