"""The ways in which an attempt ends that are not a success, and how each is told."""

import re
from typing import cast

from .._limits import NAME_CHARS, STEP_BYTES, STEPS, length_of, megabytes, shorten
from .._values.recorded_errors import describe, format_traceback, is_retryable, leaves_of, message_of
from .._wire import Outcome
from ..errors import AttemptError, ChildFailedError

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def failure(code: str, message: str, *, retryable: bool = False) -> Outcome:
    return {"kind": "failed", "error": {"code": code, "message": shorten(message)}, "retryable": retryable}


def failure_from(thrown: BaseException) -> Outcome:
    """A `TaskGroup` wraps what its tasks raise, so a group counts as its members."""
    leaves = leaves_of(thrown)
    main = next((leaf for leaf in leaves if isinstance(leaf, AttemptError)), leaves[0])
    described = describe(main if len(leaves) == 1 else thrown)
    error: dict[str, object] = {**described, "message": shorten(message_of(main) or type(main).__name__)}
    if "code" in described:
        error["errorCode"] = described["code"]
    if isinstance(main, ChildFailedError) and main.child and isinstance(cause := main.child.get("error"), dict):
        # However deep the tree, it is the error that came first.
        own_code = cause.get("errorCode", None if cause["code"] == "agent_error" else cause["code"])
        is_passed_on = cause["code"] == "child_failed" and "cause" in cause
        error["cause"] = cause["cause"] if is_passed_on else {**cause, "code": own_code}
    if isinstance(main, AttemptError):
        del error["name"]
        error.pop("errorCode", None)
    if isinstance(main, SystemExit):
        error["message"] = f"The agent called sys.exit({main.code!r}). Return a value or raise instead."
    error.update(code=main.code if isinstance(main, AttemptError) else "agent_error", stack=format_traceback(thrown))
    return {"kind": "failed", "error": error, "retryable": is_retryable(thrown)}


def excused(outcome: Outcome) -> Outcome:
    """After half a reply. An output may be only its start, and a failure would use up a try."""
    is_failure = outcome["kind"] == "failed" and outcome["retryable"]
    is_own_failure = is_failure and cast("dict[str, object]", outcome["error"])["code"] == "agent_error"
    if outcome["kind"] != "succeeded" and not is_own_failure:
        return outcome
    return {"kind": "lost", "message": "The supervisor went away in the middle of a model's reply."}


def conflict(message: str) -> Outcome:
    return failure("step_conflict", message)


def diverged(step: str, message: str) -> Outcome:
    return {"kind": "diverged", "step": step, "message": message}


def went_without(step: str, instead: str, details: str | None) -> dict[str, object]:
    """`instead` is what the handler did, such as "returned"."""
    message = f'The handler {instead} without asking for the recorded step "{step}".'
    return {"step": step, "message": f"{message} {details}" if details else message}


def name_violation(name: object) -> Outcome | None:
    if isinstance(name, str) and 0 < length_of(name) <= NAME_CHARS and not _UNSTORABLE.search(name):
        return None
    return conflict(f"A step's first argument is its name: text of 1 to {NAME_CHARS} characters.")


def used_twice(name: str) -> Outcome:
    return conflict(
        f'The step name "{name}" is used twice. In a loop, put the item\'s id into the name. An index would name '
        "another item if the list changed between attempts."
    )


def kind_violation(name: str, recorded: str, kind: str, code: str | None) -> Outcome | None:
    if recorded == kind:
        return None
    message = f'The step "{name}" was recorded as {recorded}, and is now {kind}.'
    # After a deploy, going back to the old code mends it.
    return conflict(message) if code == "same" else diverged(name, message)


def limit_violation(steps: int, size: int) -> Outcome | None:
    if steps <= STEPS and size <= STEP_BYTES:
        return None
    limits = f"{STEPS} steps and {megabytes(STEP_BYTES)} of their results"
    return failure("too_large", f"A task may have {limits}. Use child tasks, or artifacts.")
