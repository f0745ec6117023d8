from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Never, TypeVar, Unpack, cast, overload

from ..llm import LlmOptions, LlmResult

if TYPE_CHECKING:
    from .._runtime.handler_run import HandlerRun

T = TypeVar("T")


class Llm:
    def __init__(self, run: "HandlerRun") -> None:
        self._run = run

    @overload
    def __call__(
        self,
        name: str,
        /,
        *,
        schema: type[T],
        check: Callable[[T], str | None] | None = None,
        **options: Unpack[LlmOptions],
    ) -> Coroutine[object, object, LlmResult[T]]: ...
    @overload
    def __call__(self, name: str, /, **options: Unpack[LlmOptions]) -> Coroutine[object, object, LlmResult[None]]: ...
    def __call__(
        self,
        name: str,
        /,
        *,
        schema: object = None,
        check: Callable[[Never], str | None] | None = None,
        **options: Unpack[LlmOptions],
    ) -> Coroutine[object, object, object]:
        """
        Asks a model, as a step. An answer that does not fit `schema`, or of which `check` gives what is wrong, is asked
        for again.
        """
        from .._llm.conversation import Check, converse

        return self._run.steps.must_await(
            name, lambda: converse(self._run, name, options, schema, cast("Check", check))
        )
