"""
What a step returned or raised, as the text that is recorded. A result is JSON, after up to two lines: `@` and the steps
that ran inside it, and `#` and the notes on its types and on what changed while it ran.
"""

import inspect
import json
import typing
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress

from .._limits import PAYLOAD_BYTES, megabytes
from .._values import typed
from .._values.plain import NotJsonError, size_of, to_text
from .._values.recorded_errors import from_record, to_record
from .._wire import StepRecord
from ..errors import AttemptError
from .names import derive_id

_MAX_INNER_NAMES = 1000


class Changes(typing.TypedDict):
    """Of the handler's data, while a step ran."""

    parts: list[str]
    limit: int
    """How many items were watched."""
    after: int
    """The position of the last result that the handler had been given when the function ended."""


class UnreadableResultError(Exception):
    """The code has changed, and a recorded result no longer fits it."""


def too_large(what: str, most: int = PAYLOAD_BYTES) -> AttemptError:
    return AttemptError("too_large", f"{what} is over the limit of {megabytes(most)}.")


def inner_hash(name: str) -> str:
    return derive_id(name)[-12:]


def encode_result(name: str, value: object, inner_names: Collection[str]) -> str:
    try:
        view, notes = typed.encode(value, ("result",))
    except NotJsonError as error:
        raise AttemptError("invalid_output", f'The step "{name}" has run, but {error}. Return only data.') from None
    text = f"#{to_text({'python': notes})}\n{to_text(view)}" if notes else to_text(view)
    if size_of(text) > PAYLOAD_BYTES:
        raise too_large(f'The result of the step "{name}"')
    if not inner_names:
        return text
    whole = f"@{' '.join(map(inner_hash, sorted(inner_names)[:_MAX_INNER_NAMES]))}\n{text}"
    return whole if size_of(whole) <= PAYLOAD_BYTES else text


def _split(mark: str, text: str) -> tuple[str, str]:
    if not text.startswith(mark):
        return "", text
    line, _, rest = text.partition("\n")
    return line[1:], rest


def with_changes(name: str, result: str, changes: Changes | None) -> str:
    if not changes:
        return result
    rest = _split("@", result)[1]
    line, view = _split("#", rest)
    notes = {**json.loads(line or '{"python":[]}'), "changes": changes}
    whole = f"{result.removesuffix(rest)}#{to_text(notes)}\n{view}"
    if size_of(whole) > PAYLOAD_BYTES:
        raise too_large(f'The result of the step "{name}", with the list of what it changed,')
    return whole


def changes_in(record: StepRecord) -> Changes | None:
    result = record.get("result", "")
    notes = result if record.get("outcome") == "failed" else _split("#", _split("@", result)[1])[0]
    return json.loads(notes).get("changes") if notes and record["kind"] == "step" else None


def index_inner_steps(records: Iterable[StepRecord]) -> dict[str, str]:
    """By the hash of its name, the recorded step that each inner step ran in."""
    return {each: step["name"] for step in records for each in _split("@", step.get("result", ""))[0].split()}


def decode_result(record: StepRecord, function: Callable[..., object] | None = None) -> object:
    """The return annotation of the step's function stands in for a class that has been renamed or moved."""
    if "mapResults" in record:
        return record["mapResults"]
    line, view = _split("#", _split("@", record.get("result", ""))[1])
    if not line:
        return json.loads(view or "null")
    notes = json.loads(line).get("python")
    if notes is None:
        raise UnreadableResultError("it holds values of another language")
    try:
        with suppress(typed.ClassMissingError):
            return typed.decode(json.loads(view), notes)
        return typed.decode(json.loads(view), notes, _returned_class(function))
    except (LookupError, ValueError, TypeError) as error:
        raise UnreadableResultError(str(error)) from error


def _returned_class(function: Callable[..., object] | None) -> type | None:
    with suppress(NameError, TypeError):
        returned = typing.get_type_hints(function and inspect.unwrap(function)).get("return")
        return returned if inspect.isclass(returned) else None
    return None


def encode_error(error: BaseException, changes: Changes | None = None) -> str:
    return to_text({**to_record(error), "changes": changes} if changes else to_record(error))


def decode_error(record: StepRecord) -> Exception:
    stored = json.loads(record["result"])
    error = from_record(stored)
    if stack := stored.get("stack"):
        error.add_note(f'\nThe step "{record["name"]}" raised it:\n{stack}')
    return error


def is_refused_result(record: StepRecord) -> bool:
    """Whether the step's function returned, and only its result could not be recorded."""
    if record["kind"] != "step" or record.get("outcome") != "failed":
        return False
    return json.loads(record["result"]).get("taskCode") in ("invalid_output", "too_large")
