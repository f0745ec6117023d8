import asyncio
import json
from typing import cast
from uuid import uuid4

from pydantic import JsonValue

from .._process.lifecycle import Lifecycle
from .._wire import Report
from ..client import AsyncClient
from ..definition import Agent
from . import _children
from ._agents import TrialAgent
from ._api import InMemoryApi
from ._isolation import TrialProcess
from ._memory import ScriptedMemory
from ._options import TrialOptions
from ._replay_check import check_replay
from ._results import Trial, TrialError
from ._scheduler import Resolve, Scheduler, WaitResult
from ._script import Script, WaitRequest
from ._specs import child_spec, root_spec, undo_spec
from ._task import CANCELLED, StoredTask, TaskSpec

_CANCEL_POLL = 0.005


class Supervisor:
    """Runs one task for `try_agent`, with its children and its undo."""

    process: TrialProcess

    def __init__(self, definition: Agent[object, object], input: object, options: TrialOptions) -> None:
        self.options = options
        self.scheduler = Scheduler()
        self.script = Script(options)
        self.tasks: dict[str, StoredTask] = {}
        self.published: list[dict[str, JsonValue]] = []
        self._ended: list[StoredTask] = []
        self._agents = {definition: TrialAgent.of(definition)}
        self._children = {name: self._child_agent(name, child) for name, child in options.get("children", {}).items()}
        root = self._root = self._add(root_spec(self._agents[definition], input, options))
        ScriptedMemory(root).load(options.get("memories", ()))
        for name, content in options.get("artifacts", {}).items():
            root.artifacts[name] = content.encode() if isinstance(content, str) else content

    async def run(self, process: TrialProcess) -> Trial[object]:
        self.process = process
        started: list[Lifecycle] = []
        try:
            for agent in self._agents:
                started.append(Lifecycle(agent, lambda: self.options.get("client") or AsyncClient(retry_for="0s")))
                if problem := await started[-1].start():
                    raise TrialError(problem)
            await self._run_tasks()
        finally:
            problems = [problem for lifecycle in started if (problem := await lifecycle.stop())]
        process.raise_mistake()
        if problems:
            raise TrialError(problems[0])
        own = vars(self._root.to_trial())
        memories = self._root.spec.agent.memories
        return Trial(**own, requests=self.script.requests, published=self.published, memories=memories)

    def api_for(self, task: StoredTask) -> InMemoryApi:
        return InMemoryApi(self, task)

    def open_wait(self, task: StoredTask, report: Report, resolve: Resolve) -> None:
        """Calls `resolve` once it is known how the wait ends. Raises for a mistake in the test's script."""
        kind, name = str(report["kind"]), str(report["name"])
        request: WaitRequest = json.loads(str(report["request"]))
        task.requested += cast("list[dict[str, JsonValue]]", request.get("tasks", []))
        if kind in ("call", "map"):
            self._start_children(task, kind, name, request, resolve)
        elif kind == "undo":
            self._undo_children(task, name, resolve)
        else:
            resolve(
                WaitResult("succeeded", str(uuid4())) if kind == "detach" else self.script.answer(kind, name, request)
            )

    def note_parked(self, task: StoredTask) -> None:
        if self.options.get("cancel_at") in task.steps.open:
            self._root.end(CANCELLED)

    def note_ended(self, task: StoredTask) -> None:
        for child in task.children:
            child.end(CANCELLED)
        self._ended.append(task)
        parent = task.spec.parent
        is_undone_by_parent = parent and parent.outcome and parent.error
        if task.error and task.steps.undoable and not is_undone_by_parent:
            self._add(undo_spec(task)).enqueue()

    async def _run_tasks(self) -> None:
        self._watch_for_cancel()
        self._root.enqueue()
        await self.scheduler.run_until_idle()
        if not self._root.error:
            self.script.assert_all_used()
        for task in self._ended:
            await task.wait_until_stopped()
            await check_replay(task, self.api_for(task))

    def _watch_for_cancel(self) -> None:
        if (cancel := self.options.get("cancel")) and cancel.is_set():
            self._root.end(CANCELLED)
        elif cancel:
            asyncio.get_running_loop().call_later(_CANCEL_POLL, self._watch_for_cancel)

    def _child_agent(self, name: str, child: object) -> TrialAgent:
        if isinstance(child, Agent):
            return self._agents.get(child) or self._agents.setdefault(child, TrialAgent.of(child))
        if not callable(child):
            raise TrialError(f"children.{name} must be an agent, or a function that gives the child's output.")
        return TrialAgent.standing_in(name, child)

    def _add(self, spec: TaskSpec) -> StoredTask:
        task = self.tasks[spec.record["task"]["id"]] = StoredTask(spec, self)
        if spec.parent:
            spec.parent.children.append(task)
        if spec.origin:
            spec.origin.undo = task
        return task

    def _start_children(self, parent: StoredTask, kind: str, name: str, request: WaitRequest, resolve: Resolve) -> None:
        specs = [
            child_spec(self._children[self.script.child_for(name, each)], each, parent, name, index)
            for index, each in enumerate(request["tasks"])
        ]
        if refusal := _children.refusal_of(kind, name, specs):
            return resolve(refusal)
        tasks = [self._add(spec) for spec in specs]

        def done() -> None:
            has_outputs = request.get("outputs", True)
            resolve(_children.map_result(tasks, has_outputs) if kind == "map" else _children.call_result(tasks))

        return _children.when_all_ended(tasks, tasks, request.get("concurrency", len(tasks)), done)

    def _undo_children(self, undo: StoredTask, step: str, resolve: Resolve) -> None:
        """Last first. A child that has failed by itself has its own undo already."""
        of_step = [task for task in self._ended if (task.spec.parent, task.spec.step) == (undo.spec.origin, step)]
        children = [task for task in reversed(of_step) if task.steps.undoable]
        held = [self._add(undo_spec(child, undo, step)) for child in children if not child.undo]
        undos = [child.undo for child in children if child.undo]
        _children.when_all_ended(undos, held, len(held), lambda: resolve(_children.call_result(undos)))
