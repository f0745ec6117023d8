"""Tells the variables that each run of a handler makes anew from those that outlive it."""

import sys
from collections.abc import Iterator
from types import CodeType, FrameType

from .activity import Activity
from .own_code import is_own


class HandlerLocals:
    """Each answer is kept, since finding it reads every task of the run."""

    def __init__(self, activity: Activity) -> None:
        self._activity = activity
        self._held: dict[int, tuple[object, bool]] = {}
        self._declared: dict[tuple[CodeType, str], bool] = {}

    def holds(self, value: object) -> bool:
        """Whether a function that the handler is running has it in a variable, and nothing outside the run has."""
        if id(value) not in self._held:
            places = {
                (frame.f_code, name)
                for frame in self._frames()
                for name, each in frame.f_locals.items()
                if each is value
            }
            is_local = places and all(
                name not in code.co_freevars or self.declares(code, name) for code, name in places
            )
            self._held[id(value)] = (value, bool(is_local) and not any(each is value for each in _own_globals()))
        return self._held[id(value)][1]

    def declares(self, inner: CodeType, variable: str) -> bool:
        """Whether a variable that `inner` encloses belongs to a function that the handler is running."""
        if (inner, variable) not in self._declared:
            self._declared[inner, variable] = any(
                variable in outer.co_cellvars and inner.co_qualname.startswith(f"{outer.co_qualname}.<locals>.")
                for outer in (frame.f_code for frame in self._frames())
            )
        return self._declared[inner, variable]

    def _frames(self) -> Iterator[FrameType]:
        return (frame for frame in self._activity.frames() if is_own(frame.f_code.co_filename))


def _own_globals() -> Iterator[object]:
    """With what they hold directly, as a service does its counters."""
    for module in list(sys.modules.values()):
        variables = getattr(module, "__dict__", {})
        if isinstance(file := variables.get("__file__"), str) and is_own(file):
            for value in list(variables.values()):
                yield value
                yield from list((value if isinstance(value, dict) else getattr(value, "__dict__", {})).values())
