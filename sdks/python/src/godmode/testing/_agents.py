import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Self, TypedDict, cast

from .._process.describe import describe
from ..client.models import Memory
from ..definition import Agent
from ._results import TrialError


class Settings(TypedDict, total=False):
    """The fields of a definition or of a request that a trial goes by, as the API has them."""

    agent: str
    input: object
    mode: Literal["persistent", "dynamic"]
    timeout: int
    retry: dict[str, int]
    allow: dict[str, list[str]]
    memory: bool | dict[str, int]
    labels: dict[str, str]
    thread: str
    subject: str


@dataclass(eq=False)
class TrialAgent:
    definition: Agent[object, object]
    settings: Settings
    is_stand_in: bool = False
    memories: list[Memory] = field(default_factory=list)

    @classmethod
    def of(cls, definition: Agent[object, object]) -> Self:
        described = describe(definition)
        if problems := cast("list[str]", described["problems"]):
            raise TrialError(f'The agent "{definition.name}" is not valid. {"; ".join(problems)}')
        return cls(definition, cast("Settings", described["fields"]))

    @classmethod
    def standing_in(cls, name: str, function: Callable[..., object]) -> Self:
        """A function's annotations count as a handler's do. A mock or a class has none to read."""
        agent = cls.of(Agent(function if inspect.isfunction(function) else lambda input: function(input), name=name))
        agent.is_stand_in = True
        return agent
