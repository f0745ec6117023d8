from __future__ import annotations

import asyncio
import itertools
import threading
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Annotated
from uuid import UUID, uuid4

import pydantic_ai
import pytest
from agents import RunContextWrapper, function_tool
from langchain.tools import ToolRuntime, tool
from langchain_core.runnables import RunnableConfig
from pydantic import AfterValidator, BaseModel, Field
from pydantic_ai import BinaryContent, RunContext, ToolReturn

from godmode import Context, agent, current_step, durable
from godmode.testing import TrialError, try_agent


class Line(BaseModel):
    usd: Decimal
    tags: set[str] = set()
    id: UUID = Field(default_factory=uuid4)


def for_pydantic_ai(ctx: RunContext[int], line: Line, day: date, count: Annotated[int, Field(le=5)] = 1) -> str:
    """Refunds a line.

    Args:
        day: When it was bought.
    """


async def for_agents(ctx: RunContextWrapper[int], line: Line, count: int = Field(1, le=5)) -> str:
    """Refunds a line.

    Args:
        count: How many.
    """


def for_langchain(line: Line, runtime: ToolRuntime, config: RunnableConfig, count: int = 1) -> str:
    """Refunds a line."""


@pytest.mark.parametrize(
    ("function", "describe"),
    [
        (for_pydantic_ai, lambda each: pydantic_ai.Tool(each).tool_def),
        (for_agents, lambda each: [(made := function_tool(each)).name, made.description, made.params_json_schema]),
        (for_langchain, lambda each: tool(each).tool_call_schema.model_json_schema()),
    ],
)
def test_a_framework_describes_the_tool_as_it_did(function, describe):
    assert describe(durable(approve=True)(function)) == describe(function)


def yields():
    yield 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: durable(tool(for_langchain)), "under the framework's decorator"),
        (lambda: durable(yields), "yields"),
        (lambda: durable(approve=lambda amount: True)(for_langchain), "`amount`, which is no argument"),
        (lambda: durable(approve="always")(for_langchain), "True, False or a function"),
        (lambda: durable(timeout=5)(for_langchain), "not a duration"),
        (lambda: durable(undo="refund")(for_langchain), "must be a function"),
        (lambda: durable(name="")(for_langchain), "1 to 150 characters"),
    ],
)
def test_a_wrong_option_is_refused_at_once(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def trial_of(work, **options):
    @agent
    async def caller(ctx: Context):
        return await work(ctx)

    return try_agent(caller, **options)


def test_a_call_outside_any_handler_is_refused():
    with pytest.raises(RuntimeError, match="outside any handler"):
        durable(approve=True)(lambda: "paid")()


def test_a_call_that_is_never_awaited_fails_the_task():
    @durable
    def pay():
        return "paid"

    async def work(_):
        pay()

    assert '"pay" was never awaited' in trial_of(work).error.message


def test_an_argument_that_is_no_data_is_refused_by_its_path():
    trial = trial_of(lambda _: durable(name="pay")(lambda order: 1)({"lock": threading.Lock()}))
    assert "arguments.order.lock: is a lock" in trial.error.message


def test_a_default_that_is_random_keeps_the_name_and_is_no_edit():
    paid = []

    @durable(approve=True)
    def pay(line: Line):
        paid.append(line.usd)
        return "paid"

    trial = trial_of(lambda _: pay(Line(usd=5, tags={"a", "b"})), approvals={"pay": True})
    assert (trial.output, paid) == ("paid", [5])


def test_an_edit_comes_as_its_type_and_no_argument_is_converted_twice():
    @durable(approve=True)
    def pay(cents: Annotated[int, AfterValidator(lambda usd: usd * 100)], day: date, *more: int, **named: date):
        return repr((cents, day, more, named))

    data = {"cents": 500, "day": "2030-01-02", "more": [2], "named": {"due": "2030-01-03"}}
    trial = trial_of(lambda _: pay(500, date(2030, 1, 1), 1), approvals={"pay": {"approved": True, "data": data}})
    assert trial.output.endswith(repr((500, date(2030, 1, 2), (2,), {"due": date(2030, 1, 3)})))


def test_an_edit_is_told_beside_a_result_that_is_not_text():
    image = BinaryContent(b"png", media_type="image/png")

    @durable(approve=True)
    def draw(size: int):
        return ToolReturn(image, metadata=size)

    async def work(_):
        result = await draw(1)
        text, kept = result.return_value
        return [text, kept.data.decode(), result.metadata]

    trial = trial_of(work, approvals={"draw": {"approved": True, "data": {"size": 2}}})
    assert trial.output == ['A person changed the arguments to {"size":2}. The result:\n', "png", 2]


def test_a_test_that_raises_asks_a_person():
    @durable(approve=lambda usd: 1 / usd > 0)
    def pay(usd: int):
        return "paid"

    trial = trial_of(lambda _: pay(0), approvals={"pay": False})
    assert trial.output == "A person refused this call."
    assert "division by zero" in trial.logs[0]


def test_a_call_goes_on_as_it_began_when_its_test_changes_its_mind():
    answers = itertools.chain([False, True], itertools.cycle([True, False]))

    async def is_large():
        return next(answers)

    @durable(approve=is_large)
    def pay(usd: int):
        return "paid"

    async def work(_):
        return [await pay(1), await pay(2)]

    assert trial_of(work, approvals={"pay": False}).output == ["paid", "A person refused this call."]


def test_the_repeat_of_a_call_that_was_given_up_has_its_key():
    keys = []

    async def work(ctx):
        began = asyncio.Event()

        @durable
        async def pay(usd: int):
            keys.append(current_step().idempotency_key)
            began.set()
            await asyncio.sleep(0.05)

        first = asyncio.create_task(pay(5))
        await ctx.step("begun", began.wait)
        first.cancel()
        await asyncio.wait([first])
        await pay(5)

    assert trial_of(work).state == "succeeded"
    assert (len(keys), len(set(keys))) == (2, 1)


def test_equal_calls_on_two_objects_keep_their_results_when_a_replay_swaps_them():
    @dataclass
    class Account:
        holder: str

        @durable
        def pay(self, usd: int):
            return self.holder

    async def work(ctx):
        holders = "AB" if ctx.task.attempt == 1 else "BA"
        results = await asyncio.gather(*(Account(holder).pay(5) for holder in holders))
        await ctx.sleep("later", "1d")
        return dict(zip(holders, results, strict=True))

    assert trial_of(work).output == {"A": "A", "B": "B"}


def test_a_replay_stops_if_it_cannot_tell_such_calls_apart():
    @dataclass
    class Account:
        opened: UUID

        @durable
        def pay(self, usd: int):
            return "paid"

    async def work(_):
        return await asyncio.gather(Account(uuid4()).pay(5), Account(uuid4()).pay(5))

    with pytest.raises(TrialError, match="does not tell which is which"):
        trial_of(work)


def test_an_approval_for_one_customer_pays_no_other():
    paid = []

    @agent
    async def clerk(ctx):
        customer = "Ada" if ctx.task.attempt == 1 else "Bob"

        @durable(approve=True)
        def credit(usd: int):
            paid.append(customer)

        await credit(200)

    with pytest.raises(TrialError, match="may now be for somebody else"):
        try_agent(clerk, approvals={"credit": True})
    assert paid == []


def test_an_approval_holds_though_a_thread_has_a_random_id():
    @durable(approve=True)
    def credit(usd: int, config: RunnableConfig):
        return usd

    @agent
    async def clerk():
        return await credit(200, {"configurable": {"thread_id": str(uuid4()), "customer": "Ada"}})

    assert try_agent(clerk, approvals={"credit": True}).output == 200
