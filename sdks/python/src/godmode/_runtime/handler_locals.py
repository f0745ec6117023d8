"""Tells the data that a run of a handler makes anew and keeps from that which it drops, or which outlives it."""

import dis
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from types import CodeType, FrameType

from .activity import Activity
from .own_code import is_own, own_file_of
from .references import reachable

_AWAITING = {"RESUME", "YIELD_VALUE", "JUMP_BACKWARD_NO_INTERRUPT", "END_SEND", "EXTENDED_ARG"}


class HandlerLocals:
    """It must be asked while the handler is suspended. Answers are kept, since each reads every task of the run."""

    def __init__(self, activity: Activity) -> None:
        self._activity = activity
        self._held: dict[int, object] = {}
        self._lasting: dict[int, tuple[object, bool]] = {}
        self._declared: dict[tuple[CodeType, str], bool] = {}

    def held(self, values: Iterable[object]) -> set[int]:
        """The ids of those that can be reached from a variable of a function that the handler is running."""
        by_id = {id(value): value for value in values}
        variables = (
            value
            for frame in self._frames()
            for name, value in frame.f_locals.items()
            if name != _assigned_after_await(frame.f_code, frame.f_lasti)
        )
        self._held |= {key: by_id[key] for key in reachable(by_id.keys() - self._held, variables, if_unsure=True)}
        return {key for key in by_id if key in self._held}

    def lasting(self, values: Iterable[object]) -> set[int]:
        """The ids of those that can be reached from outside the run, as a module's client can."""
        by_id = {id(value): value for value in values}
        new = [key for key in by_id if key not in self._lasting]
        found = reachable(new, self._outer_variables(), if_unsure=False)
        self._lasting |= {key: (by_id[key], key in found) for key in new}
        return {key for key in by_id if self._lasting[key][1]}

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

    def _outer_variables(self) -> Iterator[object]:
        for module in filter(own_file_of, list(sys.modules.values())):
            yield from [value for name, value in list(vars(module).items()) if not name.startswith("__")]
        for frame in self._frames():
            code = frame.f_code
            yield from (frame.f_locals.get(name) for name in code.co_freevars if not self.declares(code, name))


@lru_cache(maxsize=4096)
def _assigned_after_await(code: CodeType, offset: int) -> object:
    """`order`, in `order = await …`. Its present value will not be read again."""
    following = (each for each in dis.get_instructions(code) if each.offset > offset and each.opname not in _AWAITING)
    if not (first := next(following, None)) or not first.opname.startswith(("STORE_FAST", "STORE_DEREF")):
        return None
    return first.argval[0] if isinstance(first.argval, tuple) else first.argval
