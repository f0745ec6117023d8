"""G12: a value comes back as it went in, or is refused with its path."""

import math
from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum, IntFlag, StrEnum
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import UUID, uuid4
from zoneinfo import ZoneInfo

import httpx2
import pytest
from pydantic import BaseModel, ConfigDict, Field, HttpUrl, PrivateAttr, RootModel, SecretStr, field_validator

from godmode import agent
from godmode.testing import try_agent

T = TypeVar("T")


class Colour(Enum):
    RED = (255, 0, 0)


class Size(StrEnum):
    SMALL = "s"


class Rights(IntFlag):
    READ = 1
    WRITE = 2


class Point(NamedTuple):
    x: int
    y: Decimal


@dataclass(frozen=True, slots=True)
class Line:
    points: list[Point]
    tags: set[str] = field(default_factory=set)


class Item(BaseModel):
    cents: int = Field(alias="Cents")
    note: Any = None

    @field_validator("cents")
    @classmethod
    def add_fee(cls, cents):
        return cents + 1


class Gift(Item):
    model_config = ConfigDict(extra="allow")
    site: HttpUrl
    _wrapping: str = PrivateAttr("plain")


class Page(BaseModel, Generic[T]):
    items: list[T]


def gift():
    made = Gift(Cents=1, site="https://example.com", ribbon=Size.SMALL)
    made._wrapping = "gold"
    return made


def replayed(value):
    """What the handler gets in each of its runs."""
    seen = []

    @agent
    async def keep(ctx):
        seen.append(await ctx.step("make", lambda: value))
        await ctx.sleep("rest", "1d")

    assert try_agent(keep).output is None
    assert len(seen) >= 2
    return seen


@pytest.mark.parametrize(
    "value",
    [
        None,
        {"text": "é\0\ud800", "whole": 1.0, "zero": -0.0, "nested": [[], {}], "": True},
        [2**53 + 1, -(10**30), math.inf],
        (1, (2, [3])),
        {1: "one", (2, 3): {"deep": b"\xff"}, None: frozenset({4})},
        bytearray(b"ab"),
        OrderedDict(b=1, a=(2,)),
        deque([1, (2,)], maxlen=2),
        Counter("aab"),
        Counter([1, 1]),
        [Decimal("1.10"), UUID(int=5), Path("a/b"), IPv4Address("10.0.0.1"), timedelta(days=1, microseconds=1)],
        [date(2030, 1, 2), time(3, 4), datetime(2030, 1, 2, 3, 4, 5, 6)],
        datetime(2030, 10, 27, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Berlin")),
        [Colour.RED, Size.SMALL, Rights.READ | Rights.WRITE],
        Line([Point(1, Decimal(2))], {"a"}),
        Item(Cents=1, note={"at": date(2030, 1, 1)}),
        Page[Item](items=[gift()]),
        RootModel[list[int]]([1]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_result_comes_back_as_it_went_in(value):
    for seen in replayed(value):
        assert seen == value
        assert repr(seen) == repr(value)


def test_what_has_no_equal_comes_back_too():
    for nan, huge, moment in replayed([math.nan, 7**9000, datetime(2030, 1, 1, tzinfo=UTC)]):
        assert (math.isnan(nan), huge == 7**9000, moment.utcoffset()) == (True, True, timedelta())


def test_a_model_remembers_which_fields_were_given():
    for seen in replayed(Item(Cents=1)):
        assert seen.model_dump(exclude_unset=True) == {"cents": 2}


def test_a_subclass_of_a_container_comes_back_as_its_base():
    for seen in replayed(defaultdict(list, a=[1])):
        assert (type(seen), seen) == (dict, {"a": [1]})


def test_a_class_that_the_handler_defines_is_found_in_each_run():
    @agent
    async def local(ctx):
        class Count(BaseModel):
            number: int

        @dataclass
        class Box:
            count: Count

        box = await ctx.step("make", lambda: Box(Count(number=1)))
        await ctx.sleep("rest", "1d")
        assert box == Box(Count(number=1))

    assert try_agent(local).state == "succeeded"


def circle():
    items = []
    items.append(items)
    return items


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"rows": [httpx2.Response(200)]}, "result.rows[0]: is a Response"),
        (Item(Cents=1, note=SecretStr("x")), "result.note: is a SecretStr"),
        ((each for each in "ab"), "result: is a generator"),
        (circle(), "result[0]: contains itself"),
        ("x" * 5_000_000, "over the limit of 4MB"),
    ],
    ids=["object", "secret", "generator", "circle", "large"],
)
def test_a_result_that_would_not_come_back_fails_the_task_and_no_except_gets_that(value, message):
    calls = []

    @agent
    async def pay(ctx):
        try:
            await ctx.step("pay", lambda: calls.append(1) or value, retry={})
        except BaseException:
            return "not paid"

    trial = try_agent(pay)
    assert message in trial.error.message
    assert (calls, trial.attempts) == ([1], 1)


class Score(BaseModel):
    value: float
    extra: Any = None


@pytest.mark.parametrize("annotation", [Any, dict, dict[str, Any]])
@pytest.mark.parametrize(
    ("value", "message"),
    [
        (2**53 + 1, "output.a: is an integer past 2^53"),
        ([math.nan], "output.a[0]: is nan"),
        (Score(value=math.inf), "output.a.value: is inf"),
        (Score(value=1, extra=[math.nan]), "output.a.extra[0]: is nan"),
        (Score(value=1, extra=SecretStr("x")), "output.a.extra: is a secret"),
        (object(), "output.a: is an object"),
        (iter([1]), "output.a: is a"),
    ],
    ids=["integer", "nan", "model", "any", "secret", "object", "iterator"],
)
def test_an_output_that_json_would_change_is_refused(annotation, value, message):
    async def give():
        return {"a": value}

    give.__annotations__["return"] = annotation
    trial = try_agent(agent(give))
    assert (trial.error.code, trial.attempts) == ("invalid_output", 1)
    assert message in trial.error.message


def test_an_input_and_an_output_must_fit_their_annotations():
    @agent
    async def score(item: Item) -> Score:
        return {"value": "high"}

    assert try_agent(score, {"Cents": "many"}).error.message.startswith("input.Cents: Input should be a valid integer")
    assert try_agent(score, {"Cents": 1}).error.message.startswith("output.value: Input should be a valid number")


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda ctx: ctx.call("it", "other", {"id": 2**60}), "input.id: is an integer past 2^53"),
        (lambda ctx: ctx.approve("it", data={"tags": {1}}), "data.tags: is a set"),
        (lambda ctx: ctx.publish("it", "news", {1: 2}), "data: has the key 1"),
        (lambda ctx: ctx.map("it", "other", {"a", "b"}), "its inputs must be a list"),
        (lambda ctx: ctx.sleep("it", 5), "5 is not a duration"),
        (lambda ctx: ctx.wait_for("it", timeout="6M"), "'6M' is not a duration"),
    ],
)
def test_a_request_that_cannot_be_sent_fails_the_task_and_no_except_gets_that(ask, message):
    @agent
    async def asker(ctx):
        try:
            await ask(ctx)
        except BaseException:
            return "went on"

    error = try_agent(asker).error
    assert error.code == "invalid_input"
    assert message in error.message


class Price(BaseModel):
    cents: int

    @field_validator("cents")
    @classmethod
    def from_dollars(cls, dollars):
        return dollars * 100


class Memo(BaseModel):
    text: str = Field("none", exclude=True)


class Wrapped(Score):
    fee: int


class Basket(BaseModel):
    scores: list[Score]


@agent
async def till(price: Price) -> Price:
    return price


@agent
async def desk(memo: Memo):
    return memo.text


@pytest.mark.parametrize(
    ("ask", "path"),
    [
        (lambda ctx: ctx.call("it", till, Price(cents=5)), "input.cents"),
        (lambda ctx: ctx.call("it", till, {"cents": 5}), "output.cents"),
        (lambda ctx: ctx.map("it", desk, [Memo(text="urgent")]), "input.text"),
        (lambda ctx: ctx.approve("it", data=[Price(cents=5)]), "data[0].cents"),
        (lambda ctx: ctx.approve("it", data=Basket(scores=[Wrapped(value=1, fee=5)])), "data.scores[0].fee"),
    ],
)
def test_a_model_that_would_change_on_its_way_is_refused(ask, path):
    @agent
    async def sender(ctx):
        await ask(ctx)

    error = try_agent(sender, children={"till": till, "desk": desk}).error
    assert f"{path}: would not be the same once it is read from JSON" in error.message


class Stamped(BaseModel):
    id: UUID = Field(default_factory=uuid4)
    tags: list[str] = Field(default_factory=list)


def test_what_a_default_factory_made_is_the_same_in_each_replay():
    seen = set()

    @agent
    async def stamps(inputs: dict[str, list[Stamped]], ctx):
        signal = await ctx.wait_for("go", schema=Stamped)
        answer = await ctx.llm("ask", prompt="Stamp it", schema=Stamped)
        child = await ctx.call("child", "other", output=Stamped)
        seen.add((inputs["a"][0].id, signal.value.id, answer.object.id, child.id))
        await ctx.sleep("rest", "1d")

    trial = try_agent(stamps, {"a": [{}]}, signals={"go": {}}, replies=[{}], children={"other": lambda _: {}})
    assert trial.output is None
    assert len(seen) == 1
