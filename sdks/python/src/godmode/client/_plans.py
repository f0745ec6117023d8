"""Each method of the clients is written once, as a plan: a generator that yields calls and is sent their responses."""

import inspect
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Generic, TypeVar

import httpx2
from pydantic import BaseModel, JsonValue, ValidationError

from ._answers import json_of, not_a_supervisor
from ._call import Call, Query, segment
from .models import Task

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)
Method = TypeVar("Method", bound=Callable[..., object])

Plan = Generator[Call, httpx2.Response, T]


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    next: str | None
    """The `cursor` of the next page, or `None` on the last."""


class _PageAnswer(BaseModel):
    items: list[object]
    next: str | None = None


class _FollowedTask(BaseModel):
    id: str
    state: str
    output: JsonValue = None


def task_path(id: str, *rest: str) -> str:
    return "/".join(["/v1/tasks", *map(segment, (id, *rest))])


def one(model: type[Model], call: Call) -> Plan[Model]:
    response = yield call
    return _read(model, json_of(response), response)


def many(model: type[Model], call: Call) -> Plan[Page[Model]]:
    response = yield call
    answer = _read(_PageAnswer, json_of(response), response)
    return Page([_read(model, item, response) for item in answer.items], answer.next)


def page(
    model: type[Model], path: str, limit: int | None, cursor: str | None, query: Query | None = None
) -> Plan[Page[Model]]:
    return many(model, Call("GET", path, query={**(query or {}), "limit": limit, "cursor": cursor}))


def described_as(plan: Callable[..., object], method: Method) -> Method:
    """Gives a method its plan's name, docstring and parameters, for `help` and for mocks."""
    parameters = [inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)]
    method.__dict__["__signature__"] = inspect.Signature([*parameters, *inspect.signature(plan).parameters.values()])
    method.__name__ = method.__qualname__ = plan.__name__
    method.__doc__ = plan.__doc__
    return method


def _read(model: type[Model], answer: object, response: httpx2.Response) -> Model:
    try:
        if model is Task and isinstance(answer, dict) and "agent" not in answer:
            # A follower is shown a few fields only. Reading any other raises AttributeError.
            _FollowedTask.model_validate(answer)
            return model.model_construct(**{"output": None, "error": None, "reason": None, "chain": None, **answer})
        return model.model_validate(answer)
    except ValidationError as error:
        raise not_a_supervisor(response) from error
