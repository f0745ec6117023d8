"""The data that a step's function can reach: its arguments, its object and the variables that it encloses."""

import dis
import hashlib
import itertools
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import lru_cache, partial
from types import BuiltinMethodType, CellType, CodeType, FunctionType, MethodType
from typing import NamedTuple

from .._runtime.handler_locals import HandlerLocals
from .._runtime.own_code import is_own
from .._values.instances import fields_of
from .._values.plain import WRITTEN_AS_TEXT

_WATCHED_PARTS = 2000
"""Of one value, so that a large one costs each step no more than a small one."""


class _Part(NamedTuple):
    read: Callable[[], object]
    is_handlers: Callable[[], bool]


class StepData:
    def __init__(self, step: str, function: object, args: Iterable[object], handler: HandlerLocals) -> None:
        self.parts: dict[str, _Part] = {}
        self._step = step
        self._handler = handler
        self._places = itertools.count(1)
        self._followed: set[int] = set()
        self._follow(function)
        self._add_arguments(args)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def snapshot(self) -> dict[str, str]:
        return {name: _digest_of(part.read()) for name, part in self.parts.items()}

    def is_handlers(self, part: str) -> bool:
        return self.parts[part].is_handlers()

    def describe_loss(self, part: str) -> str:
        return (
            f'While the step "{self._step}" ran, {part} changed, and a replay would not change that again. '
            "Have the function return what it finds, or give it a copy."
        )

    def _add(self, name: str, value: object, is_handlers: Callable[[], bool]) -> None:
        if isinstance(value, list | tuple | set | dict) or fields_of(value) is not None:
            self.parts.setdefault(name, _Part(lambda: value, is_handlers))
        elif callable(value):
            self._follow(value)

    def _add_arguments(self, args: Iterable[object]) -> None:
        for value in args:
            self._add(f"its argument {next(self._places)}", value, lambda: True)

    def _follow(self, function: object) -> None:
        if id(function) in self._followed:
            return
        self._followed.add(id(function))
        if isinstance(function, partial):
            self._add_arguments(function.args)
            for key, value in function.keywords.items():
                self._add(f"its argument `{key}`", value, lambda: True)
            self._follow(function.func)
        elif isinstance(function, MethodType | BuiltinMethodType):
            self._add("its object", function.__self__, partial(self._handler.holds, function.__self__))
        elif isinstance(function, FunctionType) and function.__closure__:
            for variable, cell in zip(function.__code__.co_freevars, function.__closure__, strict=True):
                self._add_variable(function.__code__, variable, cell)

    def _add_variable(self, code: CodeType, variable: str, cell: CellType) -> None:
        name, value = f"the variable `{variable}`", _value_in(cell)
        if not is_own(code.co_filename) or variable.startswith("_"):
            # A library's decorator encloses the user's function.
            self._follow(value)
        elif variable in _assigned_by(code):
            self.parts[name] = _Part(partial(_value_in, cell), partial(self._handler.declares, code, variable))
        else:
            self._add(name, value, partial(self._handler.holds, value))


@lru_cache(maxsize=4096)
def _assigned_by(code: CodeType) -> set[str]:
    """Its `nonlocal` variables. The handler may assign any other while the step runs, as a loop does."""
    own = {each.argval for each in dis.get_instructions(code) if each.opname == "STORE_DEREF"}
    return own.union(*(_assigned_by(each) for each in code.co_consts if isinstance(each, CodeType)))


def _value_in(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return None


def _digest_of(value: object) -> str:
    text = repr(list(itertools.islice(_walk(value), _WATCHED_PARTS)))
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _parts_of(value: object) -> list[object]:
    if isinstance(value, list | tuple | set):
        return [len(value), *itertools.islice(value, _WATCHED_PARTS)]
    fields = value if isinstance(value, dict) else fields_of(value)
    if fields is None:
        return []
    pairs = list(itertools.islice(fields.items(), _WATCHED_PARTS))
    public = (pair for pair in pairs if not (isinstance(pair[0], str) and pair[0].startswith("_")))
    return [len(fields), *itertools.chain.from_iterable(public)]


def _walk(value: object) -> Iterator[object]:
    """Level by level, so that what lies deep is left out first."""
    queue = [value]
    for each in queue:
        if len(queue) < _WATCHED_PARTS:
            queue += _parts_of(each)
        if isinstance(each, str | bytes):
            yield len(each), each[:100], each[-100:]
        elif isinstance(each, int):
            # Python refuses to write a long one in decimal.
            yield hex(each)
        else:
            yield each if each is None or isinstance(each, (float, Enum, *WRITTEN_AS_TEXT)) else ...
