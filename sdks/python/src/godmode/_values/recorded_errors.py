"""An exception as it is recorded, and the copy of it that a handler gets, in the first run as in a replay."""

import asyncio.threads
import concurrent.futures.thread
import os
import re
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, TypedDict, cast

from pydantic import JsonValue, ValidationError
from pydantic_core import InitErrorDetails, PydanticCustomError

from .._limits import MESSAGE_CHARS, NAME_CHARS, shorten
from ..errors import AttemptError, ChildFailedError, StepTimeoutError
from .classes import find_class, name_of
from .plain import NotJsonError, describe_type, to_text
from .typed import Note, decode, encode

_HIDDEN = (f"{Path(__file__).parents[1]}{os.sep}", asyncio.threads.__file__, concurrent.futures.thread.__file__)
_MAX_CAUSES = 100
_MAX_CAUSE_DEPTH = 10
_CAUSE_CHARS = 2000
_FIELDS_CHARS = 65_536
_FIELD_PATH = ("field",) * 40
"""A field lies some levels down in its record, and the limit on nesting is for the whole."""


class _Field(TypedDict, total=False):
    view: JsonValue
    notes: list[Note]
    unrecorded: str
    numbers: dict[str, int]


class _State(TypedDict):
    classes: list[str]
    args: list[_Field]
    fields: dict[str, _Field]


class ErrorRecord(TypedDict, total=False):
    message: str
    name: str
    code: str | int
    stack: str
    retryable: bool
    cause: "ErrorRecord"
    errors: "list[ErrorRecord]"
    hasMoreCauses: bool
    taskCode: str
    child: dict[str, JsonValue]
    python: _State


class Unrecorded:
    """Stands for a field of an exception that could not be recorded. It keeps only numbers, such as `status_code`."""

    def __init__(self, what: str, numbers: dict[str, int]) -> None:
        vars(self).update(numbers, _what=what)

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        self._refuse(f"`{name}`")

    def __bool__(self) -> NoReturn:
        self._refuse("it")

    def _refuse(self, part: str) -> NoReturn:
        why = f"A step's exception holds {self._what}, which was not recorded."
        raise AttemptError("invalid_output", f"{why} Catch it inside the step's function, and read {part} there.")

    def __repr__(self) -> str:
        return f"<{self._what} that was not recorded>"


def message_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return "Its message cannot be read."


def leaves_of(error: BaseException) -> list[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        return [leaf for inner in error.exceptions for leaf in leaves_of(inner)]
    return [error]


def is_retryable(error: BaseException) -> bool:
    return all(getattr(leaf, "retryable", True) is not False for leaf in leaves_of(error))


def format_traceback(error: BaseException) -> str:
    """Without the SDK's own frames. A long one loses its start, since the end says most."""
    whole = traceback.TracebackException.from_exception(error)
    parts = [whole]
    for part in parts:
        part.stack[:] = [frame for frame in part.stack if not frame.filename.startswith(_HIDDEN)]
        parts += [each for each in (part.__cause__, part.__context__, *(part.exceptions or ())) if each]
    text = "".join(shorten(line, _CAUSE_CHARS) for line in whole.format()).rstrip()
    return text if len(text) < MESSAGE_CHARS else f"…{text[2 - MESSAGE_CHARS :]}"


def describe(error: BaseException, *, with_state: bool = False) -> ErrorRecord:
    """Its name, code and message, and the same of the exceptions behind it, within the limits."""
    room = [_FIELDS_CHARS]

    def describe_one(error: BaseException, most: int) -> ErrorRecord:
        record: ErrorRecord = {"message": shorten(message_of(error), most), "name": type(error).__name__[:NAME_CHARS]}
        if type(code := vars(error).get("code")) in (str, int):
            record["code"] = code if isinstance(code, int) else str(code)[:NAME_CHARS]
        if with_state and isinstance(error, AttemptError):
            record.update({"taskCode": error.code, "retryable": error.retryable})
        elif with_state:
            record["python"] = _state_of(error, room)
        return record

    queue = [(error, describe_one(error, MESSAGE_CHARS), 0)]
    for outer, record, depth in queue:
        members = outer.exceptions if isinstance(outer, BaseExceptionGroup) else ()
        for index, inner in enumerate((outer.__cause__, *members)):
            if inner is None:
                continue
            if depth >= _MAX_CAUSE_DEPTH or len(queue) > _MAX_CAUSES:
                record["hasMoreCauses"] = True
                break
            queue.append((inner, nested := describe_one(inner, _CAUSE_CHARS), depth + 1))
            if index:
                record.setdefault("errors", []).append(nested)
            else:
                record["cause"] = nested
    return queue[0][1]


def to_record(error: BaseException) -> ErrorRecord:
    if isinstance(error, AttemptError):
        return {"taskCode": error.code, "message": shorten(str(error)), "retryable": error.retryable}
    return {**describe(error, with_state=True), "stack": format_traceback(error), "retryable": is_retryable(error)}


def _state_of(error: BaseException, room: list[int]) -> _State:
    def keep(value: object) -> _Field:
        with suppress(NotJsonError):
            view, notes = encode(value, _FIELD_PATH)
            if (size := len(to_text([view, notes]))) <= room[0]:
                room[0] -= size
                return {"view": view, "notes": notes}
        public = {name: item for name, item in getattr(value, "__dict__", {}).items() if not name.startswith("_")}
        numbers = {name: item for name, item in public.items() if type(item) is int and item.bit_length() < 53}
        return {"unrecorded": describe_type(value), "numbers": dict(list(numbers.items())[:20])}

    args: Sequence[object] = () if isinstance(error, BaseExceptionGroup) else error.args
    if isinstance(error, ValidationError):
        args = (error.title, [(each["type"], each["loc"], each["msg"]) for each in error.errors()])
    elif isinstance(error, OSError) and error.filename is not None:
        args = (error.errno, error.strerror, error.filename)
    return {
        "classes": [name_of(cls) for cls in type(error).__mro__ if issubclass(cls, Exception)],
        "args": [keep(each) for each in args[:_MAX_CAUSES]],
        "fields": {name: keep(each) for name, each in list(vars(error).items())[:_MAX_CAUSES]},
    }


def from_record(record: ErrorRecord) -> Exception:
    message = record["message"]
    code = record.get("taskCode")
    error: Exception
    if code == "child_failed":
        error = ChildFailedError(message, record.get("child"))
    elif code == "timeout":
        error = StepTimeoutError(message)
    elif code:
        error = AttemptError(code, message, retryable=record.get("retryable", False))
    else:
        error = _rebuild(record)
    if cause := record.get("cause"):
        error.__cause__ = from_record(cause)
    if record.get("retryable") is False and is_retryable(error):
        vars(error)["retryable"] = False
    return error


def _restore(field: _Field) -> object:
    if "unrecorded" in field:
        return Unrecorded(field["unrecorded"], field["numbers"])
    try:
        return decode(field["view"], field["notes"])
    except (LookupError, ValueError, TypeError):
        return Unrecorded("a value of a class that has changed", {})


def _rebuild(record: ErrorRecord) -> Exception:
    """As the nearest of its classes that can be made without its constructor."""
    message = record["message"]
    state = record.get("python") or {"classes": [], "args": [], "fields": {}}
    args = [_restore(each) for each in state["args"]]
    if members := record.get("errors"):
        args = [re.sub(r" \(\d+ sub-exceptions?\)$", "", message), [from_record(each) for each in members]]
    fields = {name: _restore(each) for name, each in state["fields"].items()}
    for name in state["classes"]:
        with suppress(Exception):
            cls = find_class(name)
            if cls is ValidationError:
                return _validation_error(*args)
            if cls and issubclass(cls, Exception):
                error = _create(cls, args, fields)
                return error if message_of(error) == message else _create(_with_message(cls, message), args, fields)
    return Exception(message)


def _create(cls: type[Exception], args: list[object], fields: dict[str, object]) -> Exception:
    builtin = next(base for base in cls.__mro__ if base.__module__ == "builtins")
    error = cast("Callable[..., Exception]", builtin.__new__)(cls, *args)
    vars(builtin).get("__init__", BaseException.__init__)(error, *args)
    vars(error).update(fields)
    return error


def _with_message(cls: type[Exception], message: str) -> type[Exception]:
    members = {"__str__": lambda _: message, "__module__": cls.__module__, "__qualname__": cls.__qualname__}
    return type(cls.__name__, (cls,), members)


def _validation_error(*args: object) -> ValidationError:
    title, issues = cast("tuple[str, list[tuple[str, tuple[str | int, ...], str]]]", args)
    details = [
        InitErrorDetails(type=PydanticCustomError(kind, text), loc=place, input=None) for kind, place, text in issues
    ]
    return ValidationError.from_exception_data(title, details, hide_input=True)
