"""Runs an agent in a test, with no server."""

import sys
from typing import TypeVar, Unpack, cast

from ..definition import Agent
from ._isolation import run_isolated
from ._options import CutOff, TrialOptions
from ._results import TaskTrial, Trial, TrialError
from ._supervisor import Supervisor

__all__ = ["CutOff", "TaskTrial", "Trial", "TrialError", "try_agent"]

In = TypeVar("In")
Out = TypeVar("Out")


def try_agent(agent: Agent[In, Out], input: object = None, **options: Unpack[TrialOptions]) -> Trial[Out]:
    """
    Runs one task on the real executor, in this process: `start`, the attempts, any undo, then `stop`. The task parks
    and replays as it really would, but no time passes. A task that fails is a result. A wrong definition, a hook that
    raises, a script that is missing or unused, or a replay that diverges, is a `TrialError`.
    """
    __tracebackhide__ = True
    if not isinstance(agent, Agent):
        raise TypeError(f"try_agent takes what @agent has made, and {agent!r} is not that.")
    if unknown := sorted(options.keys() - TrialOptions.__annotations__.keys()):
        raise TypeError(f"try_agent has no option {unknown[0]!r}. It has {', '.join(TrialOptions.__annotations__)}.")
    try:
        supervisor = Supervisor(cast("Agent[object, object]", agent), input, options)
        trial = run_isolated(supervisor.run, live_models=options.get("live_models", False))
    except TrialError as error:
        raise error.with_traceback(None) from error.__cause__
    # pytest shows this only for a test that fails.
    for failure in trial.describe_failures():
        print(failure, file=sys.stderr)
    return cast("Trial[Out]", trial)
