"""The calls of durable tools in one run of a handler."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import TYPE_CHECKING, cast

from .._context.requests import build
from .._journal.outcomes import conflict, diverged
from .._runtime.scope import SCOPE, running_step
from .approval import decide, wait_uncaught
from .arguments import Arguments
from .call_names import AmbiguousCallError, CallNames, Claim, Mark, mark_step_of
from .frameworks import Caller, find_caller
from .langchain_sync import needs_async
from .telling import add_edit, in_place_of_result, with_edit
from .tool import Tool
from .tool_step import fails_task, run_step

if TYPE_CHECKING:
    from .._runtime.handler_run import HandlerRun


class ToolCalls:
    def __init__(self, run: "HandlerRun") -> None:
        self._run = run
        self._names = CallNames(run.journal.replay)
        self._failed: defaultdict[Hashable, list[str]] = defaultdict(list)
        """By conversation, tool and arguments: the steps whose keys belong to calls that gave no result."""
        self._uses: Counter[Hashable] = Counter()
        self._in_nodes: dict[Hashable, asyncio.Task[object]] = {}

    async def call(self, tool: Tool, args: tuple[object, ...], named: dict[str, object]) -> object:
        """At an error that ends the task, as at a park, it never returns."""
        steps, caller = self._run.steps, find_caller()
        if why := self._objection(tool, caller):
            await steps.fail(conflict(why))
        bound = tool.signature.bind(*args, **named)
        arguments = await build(steps, tool.name, lambda: Arguments(bound, tool.hints))
        base = await build(steps, tool.name, lambda: f"{tool.name} {arguments.digest}")
        if caller.node is None:
            return await self._call(tool, base, arguments, caller)

        # A node that runs again gets what its earlier run's calls gave, or are still to give.
        self._uses[use := (caller.node, caller.node_run, base)] += 1
        place = (caller.node, base, self._uses[use])
        task = self._in_nodes.get(place)
        if not task or (task.done() and (task.cancelled() or task.exception())):
            task = self._in_nodes[place] = asyncio.create_task(self._call(tool, base, arguments, caller))
        return await task

    def _objection(self, tool: Tool, caller: Caller) -> str | None:
        if step := running_step():
            return (
                f'The tool "{tool.name}" was called inside the step "{step.name}", where it cannot be recorded. If '
                "that step is a tool that runs a sub-agent, take @durable off it, and keep it on the sub-agent's tools."
            )
        if not self._run.steps.is_on_loop:
            return needs_async(tool.name)
        if caller.has_timeout:
            return (
                f'The tool "{tool.name}" has a timeout of its framework\'s, which would run on while a person decides, '
                "and which a replay would not know of. Give it to @durable(timeout=…) instead."
            )
        return None

    async def _call(self, tool: Tool, base: str, arguments: Arguments, caller: Caller) -> object:
        run, owner = self._run, tool.owner_of(arguments, caller.id)
        mark = Mark(id=caller.id, owner=owner, subject=tool.owner_of(arguments, caller.id, with_thread=False))
        claim = Claim(mark, caller.conversation or tool.conversation_of(arguments))
        name = await self._begin(tool, base, claim)
        verdict = await decide(run, tool, name, arguments)
        if not verdict.arguments:
            return in_place_of_result(verdict.told or "", tool.hints.get("return"))

        # A call that failed may have had its effect, so the model's repeat of it takes its keys.
        failed = self._failed[claim.conversation, tool.name, verdict.arguments.digest]
        first = failed.pop(0) if failed else name
        run.steps.keys.share(name, first)
        run.journal.failures.note_tool(name)
        try:
            result = await run_step(run, tool, name, verdict.arguments)
        except asyncio.CancelledError:
            failed.append(first)
            raise
        except Exception as error:
            if fails_task(error):
                await run.steps.fail_task(error)
            failed.append(first)
            if verdict.told:
                add_edit(error, verdict.told)
            raise
        return with_edit(result, verdict.told) if verdict.told else result

    async def _begin(self, tool: Tool, base: str, claim: Claim) -> str:
        """Gives the name of the call's step, once its mark is recorded."""
        scope = SCOPE.get()
        try:
            name = await self._names.take(base, claim, scope.activity if scope else None)
        except AmbiguousCallError:
            why = (
                f'Several conversations made the same call of "{tool.name}", and the record does not tell which is '
                "which. Read the times and random values of their prompts and contexts in steps."
            )
            await self._run.steps.fail(diverged(base, why))
        recorded = cast("Mark", await wait_uncaught(self._run, "mark", mark_step_of(name), {"value": claim.mark}))
        records = self._run.journal.replay.records
        is_to_run = f"{name} (approval)" in records and name not in records and not self._run.journal.is_read_only
        if is_to_run and recorded["subject"] != claim.mark["subject"]:
            why = (
                f'A person was asked about this call of "{tool.name}", and its deps, context, state or enclosed '
                "variables have changed since, so it may now be for somebody else. Read them in a step, as you "
                "should times and random values. A field whose name begins with an underscore is not compared."
            )
            await self._run.steps.fail(diverged(name, why))
        return name
