"""The plans that start tasks and wait for them."""

import math
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypedDict, Unpack

from pydantic import JsonValue

from .._durations import Duration, to_wire
from .._options import Named, TaskOptions, task_request
from .._values.plain import NotJsonError, Path, format_path
from ..definition import Agent
from ._call import ABSENT, Call, not_json, submission
from ._plans import Plan, many, one, task_path
from .errors import ApiError, TaskFailedError, invalid_request
from .models import Task

WAIT_SECONDS = 25
FINAL_STATES = ("succeeded", "failed", "cancelled")


class _Submitted(TypedDict, total=False):
    idempotency_key: str | None
    """Give your own to stay safe across restarts of your program. Retries within a call are always safe."""


class SubmitOptions(TaskOptions, _Submitted, total=False):
    traceparent: str | None


class BatchItem(TaskOptions, _Submitted, total=False):
    agent: str | Named
    input: object


def submit(agent: str | Named | None = None, input: object = None, **options: Unpack[SubmitOptions]) -> Plan[Task]:
    """Gives the task once it is stored. With no agent, give `needs` or `goal`."""
    return one(Task, _submission(agent, input, options))


def submit_batch(
    tasks: Iterable[BatchItem], *, idempotency_key: str | None = None, traceparent: str | None = None
) -> Plan[list[Task]]:
    """Up to 1,000 tasks, all or none."""
    requests = [
        _request(item.get("agent"), item.get("input"), _without(item, "agent", "input"), ("tasks", index))
        for index, item in enumerate(tasks)
    ]
    answer = yield from many(Task, submission("/v1/tasks/batch", {"tasks": requests}, idempotency_key, traceparent))
    return answer.items


def fork(
    id: str,
    *,
    from_step: str | None = None,
    input: object = ABSENT,
    idempotency_key: str | None = None,
    traceparent: str | None = None,
) -> Plan[Task]:
    """Starts a new root that keeps the task's steps before `from_step`, and its input unless one is given."""
    body = {} if input is ABSENT else {"input": input}
    if from_step is not None:
        body["fromStep"] = from_step
    return one(Task, submission(task_path(id, "fork"), body, idempotency_key, traceparent))


def wait(id: str, *, timeout: Duration | None = None) -> Plan[Task]:
    """Gives the task, or the last link of its chain, once it has ended, however it ended.

    After `timeout`, rounded up to whole seconds, it raises `TimeoutError`, and the task goes on. A `timeout` also
    takes the place of `retry_for`.
    """
    ends_at = math.inf if timeout is None else time.monotonic() + to_wire(timeout) / 1000
    task = yield from _ended(Call("GET", task_path(id)), ends_at)
    if task.state not in FINAL_STATES:
        raise TimeoutError(f"Task {id} is still {task.state} after {timeout}.")
    return task


def run(agent: str | Named | None, input: object, options: SubmitOptions) -> Plan[object]:
    call = _submission(agent, input, options)
    task = yield from one(Task, replace(call, wait=WAIT_SECONDS))
    if task.state not in FINAL_STATES:
        # Retention may delete any link of a chain but the first and the last.
        id = task.chain.first_task_id if task.chain else task.id
        task = yield from _ended(Call("GET", task_path(id), query=call.query))
    if task.state != "succeeded":
        raise TaskFailedError(task)
    if task.erased:
        raise ApiError("not_found", 404, f"Task {task.id} succeeded, but its output was erased with a subject's data.")
    return agent.parse_output(task.output) if isinstance(agent, Agent) else task.output


def _ended(read: Call, ends_at: float = math.inf) -> Plan[Task]:
    """Gives the task once it has ended, or as it is at `ends_at`."""
    while True:
        left = ends_at - time.monotonic()
        # At least a second, since a read that does not wait does not follow a chain.
        seconds = max(math.ceil(min(left, WAIT_SECONDS)), 1)
        task = yield from one(Task, replace(read, wait=seconds, retry_for=left if left < math.inf else None))
        if task.state in FINAL_STATES or time.monotonic() >= ends_at:
            return task


def _submission(agent: str | Named | None, input: object, options: SubmitOptions) -> Call:
    request = _request(agent, input, _without(options, "idempotency_key", "traceparent"), ())
    call = submission("/v1/tasks", request, options.get("idempotency_key"), options.get("traceparent"))
    return replace(call, query={"tenant": options.get("tenant")})


def _without(fields: Mapping[str, object], *names: str) -> dict[str, object]:
    return {name: value for name, value in fields.items() if name not in names}


def _request(
    agent: str | Named | None, input: object, options: Mapping[str, object], path: Path
) -> dict[str, JsonValue]:
    try:
        return task_request(agent, input, options)
    except NotJsonError as error:
        raise not_json(error, path) from None
    except ValueError as error:
        raise invalid_request(f"{format_path(path)}.{error}" if path else str(error)) from None
