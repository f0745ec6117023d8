"""The waits that end with their children: `call`, `map`, and the undo of either."""

from collections import deque
from collections.abc import Callable

from .._limits import shorten
from .._values.schema import SchemaMismatchError
from ._scheduler import WaitResult
from ._task import StoredTask, TaskSpec


def when_all_ended(tasks: list[StoredTask], held: list[StoredTask], concurrency: int, done: Callable[[], None]) -> None:
    """`held` are those of `tasks` that have not been started."""
    queue, left = deque(held), {task for task in tasks if not task.outcome}

    def follow(task: StoredTask) -> None:
        def on_end() -> None:
            left.remove(task)
            if queue:
                queue.popleft().enqueue()
            if not left:
                done()

        task.on_end = on_end

    for task in left:
        follow(task)
    for _ in held[:concurrency]:
        queue.popleft().enqueue()
    if not left:
        done()


def refusal_of(kind: str, name: str, specs: list[TaskSpec]) -> WaitResult | None:
    """As in the supervisor, one input that does not fit its agent's schema refuses the whole step."""
    for index, spec in enumerate(specs):
        handler = spec.agent.definition.handler
        try:
            if handler and handler.input:
                handler.input.parse_text(spec.record["input"], f"tasks[{index}].input" if kind == "map" else "input")
        except SchemaMismatchError as error:
            if not error.is_from_validators:
                message = f'The step "{name}" was refused. {error}'
                return WaitResult("failed", {"taskCode": "child_failed", "message": message})
    return None


def call_result(tasks: list[StoredTask]) -> WaitResult:
    """Fails with the first child that did not succeed."""
    for task in tasks:
        if error := task.error:
            ending = (
                "was cancelled." if task.state == "cancelled" else f"failed with {error['code']}: {error['message']}"
            )
            own = f"The child task {task.info['id']} ({task.info['agent']}) {ending}"
            message = shorten(str(error["message"]) if error["code"] == "child_failed" else own)
            child = {"id": task.info["id"], "state": task.state, "error": error}
            return WaitResult("failed", {"taskCode": "child_failed", "message": message, "child": child})
    return WaitResult("succeeded", tasks[0].output if tasks else None)


def map_result(tasks: list[StoredTask], has_outputs: bool) -> WaitResult:
    results = [
        {
            "id": task.info["id"],
            "state": task.state,
            **({"output": task.output, "error": task.error} if has_outputs else {}),
        }
        for task in tasks
    ]
    return WaitResult("partial" if any(task.error for task in tasks) else "succeeded", results)
