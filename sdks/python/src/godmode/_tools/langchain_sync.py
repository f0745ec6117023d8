"""LangChain's `invoke` never calls an async tool, and a graph may hand the error for that to its model."""

import functools
from collections.abc import Callable
from types import ModuleType

from .._journal.outcomes import conflict
from .._runtime.imports import when_imported
from .._runtime.scope import SCOPE
from .frameworks import read

TOOL_ATTRIBUTE = "__godmode_tool__"
"""On a durable function, its name."""


def needs_async(tool: object) -> str:
    return (
        f'The durable tool "{tool}" was called by code that blocks a thread, which could not park. Make the handler '
        "`async`, and write `await agent.run(…)`, `await Runner.run(…)` or `await graph.ainvoke(…)` in place of "
        "`run_sync` or `invoke`. Give it to StructuredTool as `coroutine`, and not as `func`."
    )


@functools.cache
def refuse_sync_calls() -> None:
    when_imported("langchain_core.tools.base", _guard)


def _guard(module: ModuleType) -> None:
    plain: Callable[..., object] = module.BaseTool.run

    @functools.wraps(plain)
    def run(tool: object, /, *args: object, **named: object) -> object:
        name = read(read(tool, "func") or read(tool, "coroutine"), TOOL_ATTRIBUTE)
        if name and (scope := SCOPE.get()):
            scope.run.steps.fail_now(conflict(needs_async(name)))
        return plain(tool, *args, **named)

    module.BaseTool.run = run
