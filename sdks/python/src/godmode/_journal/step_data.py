"""The data that a step's function can reach: its arguments, its object and the variables that it encloses."""

import dis
import itertools
from collections.abc import Iterable
from functools import lru_cache, partial
from types import BuiltinMethodType, CellType, CodeType, FunctionType, MethodType
from typing import NamedTuple

from .._runtime.own_code import is_own
from .._values.contents import SCALARS, contents_of, is_cache, value_in


class Root(NamedTuple):
    name: str
    value: object
    is_read_later: bool = False
    """Even if none of the handler's variables holds it."""
    assigned: tuple[CodeType, str] | None = None
    """For a `nonlocal` variable, whose `value` is its cell: the function that assigns it, and its name."""


class StepData:
    def __init__(self, function: object, args: Iterable[object] = ()) -> None:
        self.roots: list[Root] = []
        self._places = itertools.count(1)
        self._followed: set[int] = set()
        self._follow(function)
        self._add_arguments(args)

    def describe_loss(self, step: str, part: str) -> str:
        return (
            f'While the step "{step}" ran, {part} changed, and a replay would not change that again. Have the function '
            "return what it finds, or give it a copy. If it is only a cache, begin its name with `_cache`."
        )

    def _add(self, name: str, value: object) -> None:
        if type(value) in SCALARS:
            return
        if contents_of(value, 0) is not None:
            self.roots.append(Root(name, value))
        elif callable(value):
            self._follow(value)

    def _add_arguments(self, args: Iterable[object]) -> None:
        for value in args:
            self._add(f"its argument {next(self._places)}", value)

    def _follow(self, function: object) -> None:
        if id(function) in self._followed:
            return
        self._followed.add(id(function))
        if isinstance(function, FunctionType):
            self._add_enclosed(function)
        elif isinstance(function, partial):
            self._add_arguments(function.args)
            for key, value in function.keywords.items():
                self._add(f"its argument `{key}`", value)
            self._follow(function.func)
        elif isinstance(function, MethodType | BuiltinMethodType):
            self._add("its object", function.__self__)
        elif callable(function):
            self._add("its object", function)

    def _add_enclosed(self, function: FunctionType) -> None:
        code = function.__code__
        for variable, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            self._add_variable(code, variable, cell)
        # As in `lambda row=row: …`.
        parameters = reversed(code.co_varnames[: code.co_argcount])
        for variable, value in zip(parameters, reversed(function.__defaults__ or ()), strict=False):
            self._add_variable(code, variable, CellType(value))

    def _add_variable(self, code: CodeType, variable: str, cell: CellType) -> None:
        name = f"the variable `{variable}`"
        if not is_own(code.co_filename) or is_cache(variable):
            # A library's decorator encloses the user's function.
            if isinstance(value := value_in(cell), FunctionType | MethodType | partial):
                self._follow(value)
        elif variable in code.co_freevars and variable in _assigned_by(code):
            self.roots.append(Root(name, cell, assigned=(code, variable)))
        else:
            self._add(name, value_in(cell))


@lru_cache(maxsize=4096)
def _assigned_by(code: CodeType) -> set[str]:
    """Its `nonlocal` variables. The handler may assign any other while the step runs, as a loop does."""
    own = {each.argval for each in dis.get_instructions(code) if each.opname == "STORE_DEREF"}
    return own.union(*(_assigned_by(each) for each in code.co_consts if isinstance(each, CodeType)))
