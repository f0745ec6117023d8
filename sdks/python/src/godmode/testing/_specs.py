"""What a root, a child and an undo begin with."""

from uuid import uuid4

from .._durations import to_wire
from .._journal.names import derive_id
from .._values.plain import to_plain, to_text
from .._wire import TaskFields, TaskRecord
from ._agents import Settings, TrialAgent
from ._options import TrialOptions
from ._task import DEFAULT_ATTEMPTS, DEFAULT_TIMEOUT_MS, StoredTask, TaskSpec


def _new_task(agent: TrialAgent, request: Settings, tenant: str) -> TaskSpec:
    id, settings = uuid4(), agent.settings
    info: TaskFields = {
        "id": str(id),
        "attempt": 0,
        "agent": agent.definition.name,
        "mode": settings.get("mode", "persistent"),
        "handler": "run",
        "tenant": tenant,
        "labels": request.get("labels", {}),
        "rootId": str(id),
        "parentId": None,
        "traceId": id.hex,
    }
    if "thread" in request:
        info["thread"] = request["thread"]
    if "subject" in request:
        info["subject"] = request["subject"]
    retry = {"attempts": DEFAULT_ATTEMPTS} | settings.get("retry", {}) | request.get("retry", {})
    return TaskSpec(
        agent,
        {"task": info, "input": to_text(request.get("input", {}))},
        request.get("timeout", settings.get("timeout", DEFAULT_TIMEOUT_MS)),
        1 if agent.is_stand_in else retry["attempts"],
    )


def root_spec(agent: TrialAgent, input: object, options: TrialOptions) -> TaskSpec:
    request: Settings = {"labels": dict(options.get("labels", {}))}
    if "channel" in options:
        input = {"id": str(uuid4()), "channel": options["channel"], "from": "test", "data": input}
    if input is not None:
        request["input"] = to_plain(input, ("input",))
    if "timeout" in options:
        request["timeout"] = to_wire(options["timeout"])
    if "attempts" in options:
        request["retry"] = {"attempts": options["attempts"]}
    if thread := options.get("thread"):
        request["thread"] = thread
    if subject := options.get("subject"):
        request["subject"] = subject
    spec = _new_task(agent, request, options.get("tenant", "default"))
    spec.record["task"]["handler"] = "on" if "channel" in options else "run"
    spec.record["inputs"] = [
        {"name": name, "output": to_text(to_plain(output, ("inputs", name)))}
        for name, output in options.get("inputs", {}).items()
    ]
    return spec


def child_spec(agent: TrialAgent, request: Settings, parent: StoredTask, step: str, index: int) -> TaskSpec:
    above = parent.info
    inherited: Settings = {"subject": above["subject"]} if "subject" in above else {}
    spec = _new_task(agent, inherited | request, above["tenant"])
    spec.record["task"].update({"rootId": above["rootId"], "parentId": above["id"], "traceId": above["traceId"]})
    spec.record["keySeed"] = derive_id("task", parent.spec.record.get("keySeed", above["id"]), step, index)
    spec.parent, spec.step = parent, step
    return spec


def undo_spec(origin: StoredTask, parent: StoredTask | None = None, step: str | None = None) -> TaskSpec:
    """It gets at least the default time and retries. `parent` is the undo of the origin's parent."""
    id, spec = str(uuid4()), origin.spec
    info: TaskFields = {**origin.info, "id": id, "handler": "undo", "rootId": id, "parentId": None}
    if parent:
        info.update({"rootId": parent.info["rootId"], "parentId": parent.info["id"]})
    record: TaskRecord = {"task": info, "input": to_text({"taskId": origin.info["id"]})}
    timeout_ms, attempts = max(spec.timeout_ms, DEFAULT_TIMEOUT_MS), max(spec.max_attempts, DEFAULT_ATTEMPTS)
    return TaskSpec(spec.agent, record, timeout_ms, attempts, parent, step, origin)
