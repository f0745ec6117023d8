"""What an `AgentLoop` replaces in the standard library."""

import asyncio
import dis
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from types import CoroutineType

from .._journal.outcomes import conflict
from . import ordering
from .own_code import is_own
from .scope import SCOPE

_warn_unawaited: Callable[[object], None] = vars(warnings)["_warn_unawaited_coroutine"]


def _refuse_unawaited(coroutine: "CoroutineType[object, object, object]") -> None:
    """Python calls this as it drops a coroutine that never ran. A bare statement that does has lost its `await`."""
    caller, scope = sys._getframe().f_back, SCOPE.get()
    is_statement = caller and dis.opname[caller.f_code.co_code[caller.f_lasti]] == "POP_TOP"
    if not (caller and scope and is_statement and is_own(caller.f_code.co_filename)):
        return _warn_unawaited(coroutine)
    place = f"{caller.f_code.co_filename}:{caller.f_lineno}"
    why = f"{coroutine.__name__}() was never awaited at {place}, so it has not run. Put `await` in front of it."
    with suppress(asyncio.CancelledError):
        scope.run.steps.fail_now(conflict(why))


REPLACEMENTS: list[tuple[object, str, object]] = [
    (asyncio, "wait", ordering.wait),
    (asyncio, "as_completed", ordering.AsCompleted),
    (warnings, "_warn_unawaited_coroutine", _refuse_unawaited),
]
