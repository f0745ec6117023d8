"""The plans that read tasks and act on them."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from ._call import Call, Query
from ._plans import Page, Plan, one, page, task_path
from .errors import invalid_request
from .models import Artifact, MapResult, Step, Task


def get(id: str) -> Plan[Task]:
    """The task as it is now."""
    return one(Task, Call("GET", task_path(id)))


def list_tasks(
    *,
    state: str | Sequence[str] | None = None,
    agent: str | None = None,
    root_id: str | None = None,
    parent_id: str | None = None,
    roots: bool = False,
    labels: Mapping[str, str] | None = None,
    subject: str | None = None,
    thread: str | None = None,
    version: int | None = None,
    diverged: bool = False,
    created_after: datetime | str | None = None,
    created_before: datetime | str | None = None,
    finished_after: datetime | str | None = None,
    limit: int | None = None,
    cursor: str | None = None,
) -> Plan[Page[Task]]:
    """The tasks that match every filter, newest first."""
    query: Query = {
        "state": state if isinstance(state, str | None) else list(state),
        "agent": agent,
        "rootId": root_id,
        "parentId": parent_id,
        "roots": roots or None,
        "label": [f"{name}={value}" for name, value in (labels or {}).items()],
        "subject": subject,
        "thread": thread,
        "version": version,
        "diverged": diverged or None,
        "createdAfter": _time("created_after", created_after),
        "createdBefore": _time("created_before", created_before),
        "finishedAfter": _time("finished_after", finished_after),
    }
    return page(Task, "/v1/tasks", limit, cursor, query)


def cancel(id: str) -> Plan[Task]:
    """Cancels the task and its descendants."""
    return one(Task, Call("POST", task_path(id, "cancel")))


def retry(id: str) -> Plan[Task]:
    """Reopens a failed or cancelled task. It is sent once only, since a repeat could reopen the task again."""
    return one(Task, Call("POST", task_path(id, "retry"), once=True))


def resume_task(id: str, *, version: int | None = None, skip: Sequence[str] | None = None) -> Plan[Task]:
    """Lets a stranded or diverged task go on. It is sent once only, since a repeat would not find the steps to skip."""
    body = {name: value for name, value in [("version", version), ("skip", skip)] if value is not None}
    return one(Task, Call("POST", task_path(id, "resume"), body=body, once=True))


def signal(id: str, name: str, value: object = None) -> Plan[None]:
    """Ends the task's `wait_for` of this name, or is kept until it gets there."""
    yield Call("POST", task_path(id, "signals", name), body=value)


def steps(id: str, *, limit: int | None = None, cursor: str | None = None) -> Plan[Page[Step]]:
    """The task's steps."""
    return page(Step, task_path(id, "steps"), limit, cursor)


def step(id: str, name: str) -> Plan[Step]:
    """One of the task's steps."""
    return one(Step, Call("GET", task_path(id, "steps", name)))


def map_results(id: str, name: str, *, limit: int | None = None, cursor: str | None = None) -> Plan[Page[MapResult]]:
    """What a map gave its handler, in order, however large."""
    return page(MapResult, task_path(id, "steps", name, "results"), limit, cursor)


def artifacts(id: str, *, limit: int | None = None, cursor: str | None = None) -> Plan[Page[Artifact]]:
    """The task's files."""
    return page(Artifact, task_path(id, "artifacts"), limit, cursor)


def artifact_download(id: str, name: str) -> Call:
    return Call("GET", task_path(id, "artifacts", name))


def get_artifact(id: str, name: str) -> Plan[bytes]:
    """The whole file. `stream_artifact` gives it in chunks."""
    response = yield artifact_download(id, name)
    return response.content


def put_artifact(
    id: str, name: str, content: bytes | str, *, content_type: str = "application/octet-stream"
) -> Plan[Artifact]:
    """Only the task's running attempt may, with its token."""
    data = content.encode() if isinstance(content, str) else bytes(memoryview(content))
    path = task_path(id, "artifacts", name)
    return one(Artifact, Call("PUT", path, headers={"content-type": content_type}, content=data, is_slow=True))


def _time(name: str, time: datetime | str | None) -> str | None:
    if not isinstance(time, datetime):
        return time
    if time.utcoffset() is None:
        raise invalid_request(f"{name}: has no time zone. Give one, as in datetime.now(UTC).")
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z")
