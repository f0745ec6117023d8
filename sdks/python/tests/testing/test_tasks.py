"""What a task does in the test kit: its steps, waits, retries, children and undo."""

import asyncio
import logging
import threading
from datetime import timedelta
from decimal import Decimal
from unittest.mock import Mock

import pytest
from pydantic import BaseModel, field_validator

from godmode import Agent, ChildFailedError, FatalError, Message, agent, current_step
from godmode.testing import TrialError, try_agent


class Order(BaseModel):
    id: str
    usd: Decimal

    @field_validator("id")
    @classmethod
    def is_known(cls, id):
        if id == "unknown":
            raise ValueError("no such order")
        return id


ORDER = Order(id="o1", usd=Decimal("9.50"))


def fail(error):
    raise error


@agent
async def review(order: Order, ctx) -> Order:
    quote = await ctx.step("quote", lambda: order)
    await ctx.sleep("cool off", timedelta(days=30))
    decision = await ctx.approve("review", data=quote, timeout="1d")
    if not decision:
        raise FatalError("timed out" if decision.timed_out else f"refused: {decision.comment}")
    return decision.data


def test_parks_and_replays_with_typed_results():
    trial = try_agent(review, ORDER, approvals={"review": True})
    assert (trial.state, trial.output, trial.error, trial.attempts) == ("succeeded", ORDER, None, 3)
    assert list(trial.steps) == ["quote", "cool off", "review"]
    assert trial.steps["quote"] == ORDER


def test_an_approval_may_be_edited_refused_or_left_to_time_out():
    edit = {"approved": True, "data": {"id": "o1", "usd": "1"}}
    assert try_agent(review, ORDER, approvals={"review": edit}).output.usd == 1
    refusal = {"approved": False, "comment": "no"}
    assert try_agent(review, ORDER, approvals={"review": refusal}).error.message == "refused: no"
    assert try_agent(review, ORDER).error.message == "timed out"


def test_a_failure_shows_the_traceback(capsys):
    trial = try_agent(review, ORDER)
    assert "raise FatalError(" in capsys.readouterr().err
    with pytest.raises(TrialError, match=r"(?s)failed with agent_error: timed out.*in review\n"):
        _ = trial.output


def test_an_input_that_does_not_fit_fails_the_task():
    assert try_agent(review, {"id": 1}).error.code == "invalid_input"


def test_the_shorter_wait_wins_a_race():
    @agent
    async def race(ctx):
        long = asyncio.create_task(ctx.wait_for("paid", timeout="2h"), name="long")
        short = asyncio.create_task(ctx.sleep("nap", "1h"), name="short")
        done, _ = await asyncio.wait([long, short], return_when=asyncio.FIRST_COMPLETED)
        return done.pop().get_name()

    assert try_agent(race).output == "short"
    assert try_agent(race, signals={"paid": None}).output == "long"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, 'wait for ever for "paid"'),
        ({"signals": {"paid": 1, "payed": 1}}, "never used signals.payed"),
        ({"signals": {"paid": 1}, "approvals": {"ok": True}, "children": {"c": lambda: 1}}, "approvals.ok, children.c"),
        ({"signals": {"paid": 1}, "replies": ["hi"]}, "made 0 model calls, and `replies` has 1"),
        ({"signals": {"paid": 1}, "cancel_at": "other"}, 'never parked at "other"'),
        ({"children": {"c": 5}}, "children.c must be an agent"),
    ],
)
def test_a_script_that_does_not_fit_is_raised(options, message):
    @agent
    async def waits(ctx):
        await ctx.wait_for("paid")

    with pytest.raises(TrialError, match=message):
        try_agent(waits, **options)


def test_wrong_arguments_are_named():
    with pytest.raises(TypeError, match="no option 'signal'"):
        try_agent(review, signal={})
    with pytest.raises(TypeError, match="what @agent has made"):
        try_agent(fail)
    with pytest.raises(TrialError, match="timeout: 5 is not a duration"):
        try_agent(Agent(lambda: 1, name="a", timeout=5))
    with pytest.raises(TrialError, match=r"approvals\.review must be True"):
        try_agent(review, ORDER, approvals={"review": "yes"})


def test_a_retry_runs_only_the_failed_step_again_and_voids_its_text():
    first, flaky = Mock(return_value=1), Mock(side_effect=[OSError("down"), 2])

    @agent
    async def retried(ctx):
        ctx.emit("a")
        await ctx.step("first", first)
        return await ctx.step("flaky", lambda: (ctx.emit("b"), flaky())[1])

    trial = try_agent(retried)
    assert (trial.output, trial.attempts, trial.text, first.call_count) == (2, 2, "ab", 1)


@pytest.mark.parametrize("backoff", ["5s", "1h"])
def test_a_steps_backoff_takes_no_time(backoff):
    flaky = Mock(side_effect=[OSError(), OSError(), "ok"])

    @agent
    async def retried(ctx):
        return await ctx.step("flaky", flaky, retry={"attempts": 3, "backoff": backoff})

    assert try_agent(retried).output == "ok"


def test_attempts_are_limited():
    failing = Agent(lambda: fail(OSError("down")), name="failing", retry={"attempts": 5})
    assert (try_agent(failing).attempts, try_agent(failing, attempts=2).attempts) == (5, 2)


def test_a_timeout_runs_in_real_time():
    @agent
    async def hangs():
        await asyncio.Event().wait()

    assert try_agent(hangs, timeout="20ms", attempts=1).error.code == "timeout"


def test_logs_are_kept_once():
    @agent
    async def talks(ctx):
        ctx.log("one", n=1)
        print("two")
        logging.getLogger("shop").info("three")
        await ctx.sleep("nap", "1s")
        ctx.progress(0.5)
        print("four", end="")

    trial = try_agent(talks)
    assert trial.logs == ["one", "two", "three", "four"]
    assert {"type": "progress", "fraction": 0.5} in trial.events


def test_children_are_real_agents_or_stand_ins():
    def price(order: Order) -> Decimal:
        return order.usd * 2

    @agent
    async def parent(ctx):
        reviewed = await ctx.call("check", review, ORDER)
        doubled = await ctx.call("double", "price", reviewed, output=Decimal)
        results = await ctx.map("each", "invert", [1, 0, 4], concurrency=2)
        await ctx.detach("later", "mailer", {"to": "ada"})
        return [doubled, [each.output for each in results], await ctx.call("mocked", "other", 7)]

    mock = Mock(return_value="m")
    children = {"review": review, "price": price, "each": lambda n: 1 / n, "other": mock}
    trial = try_agent(parent, children=children, approvals={"review": True})
    assert trial.output == ["19.00", [1, None, 0.25], "m"]
    assert (trial.child_trials[0].step, trial.child_trials[0].output) == ("check", ORDER)
    assert {"agent": "mailer", "input": {"to": "ada"}} in trial.children
    mock.assert_called_once_with(7)
    with pytest.raises(TrialError, match='Add "review" to `children`'):
        try_agent(parent)


def test_a_schema_refuses_a_call_and_a_validator_fails_the_child():
    @agent
    async def parent(input, ctx):
        try:
            await ctx.call("check", "review", input)
        except ChildFailedError as error:
            return error.child and error.child["error"]["code"]

    assert try_agent(parent, {"id": "o1"}, children={"review": review}).output is None
    assert try_agent(parent, {"id": "unknown", "usd": 1}, children={"review": review}).output == "invalid_input"


def test_a_cancelled_task_is_undone_with_its_children():
    undone = []

    @agent
    async def pay(ctx):
        await ctx.step("charge", lambda: "c1", undo=undone.append)

    @agent
    async def order(ctx):
        key = await ctx.step(
            "hold", lambda: current_step().idempotency_key, undo=lambda _: undone.append(current_step().step_key)
        )
        await ctx.call("pay", pay)
        await ctx.approve("review", data=key)

    trial = try_agent(order, children={"pay": pay}, cancel_at="review")
    assert (trial.state, trial.undo.state, trial.undone) == ("cancelled", "succeeded", ["pay", "hold"])
    assert undone == ["c1", trial.steps["hold"]]
    assert trial.child_trials[0].undone == ["charge"]


def test_a_failed_undo_is_not_listed_as_undone():
    @agent
    async def order(ctx):
        await ctx.step("hold", lambda: 1, undo=lambda _: fail(OSError("down")))
        raise FatalError("no")

    trial = try_agent(order)
    assert (trial.undo.state, trial.undo.attempts, trial.undone) == ("failed", 3, [])


def test_an_event_cancels_a_running_step():
    cancel, seen = threading.Event(), []

    async def work():
        cancel.set()
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            seen.append("cancelled")
            raise

    @agent
    async def slow(ctx):
        await ctx.step("work", work, undo=seen.append)

    assert (try_agent(slow, cancel=cancel).state, seen) == ("cancelled", ["cancelled", None])


def test_a_handler_that_is_not_deterministic_is_found():
    names, flags = iter("abcdef"), []

    @agent
    async def by_chance(ctx):
        await ctx.step(next(names), lambda: 1)

    @agent
    async def by_side_effect(ctx):
        if flags:
            raise KeyError("flag")
        await ctx.step("set", flags.append, 1)

    with pytest.raises(TrialError, match=r'has diverged.*recorded step "a"'):
        try_agent(by_chance)
    with pytest.raises(TrialError, match=r"(?s)has diverged.*KeyError: 'flag'"):
        try_agent(by_side_effect)


def test_messages_the_task_and_a_successor():
    async def on_order(message: Message[Order], ctx):
        await ctx.publish("tell", "orders.seen", message.data.id)
        await ctx.send("ask", "billing", [ctx.task.tenant, ctx.task.labels, ctx.inputs, await ctx.patch("new")])

    listener = Agent(name="listener", on={"orders.*": on_order})
    trial = try_agent(listener, ORDER, channel="orders.new", tenant="acme", labels={"a": "b"}, inputs={"n": 1})
    assert trial.published == [
        {"channel": "orders.seen", "data": "o1"},
        {"channel": "direct.billing", "data": ["acme", {"a": "b"}, {"n": 1}, True]},
    ]

    @agent
    async def loop(n: int, ctx) -> int:
        return ctx.continue_with(n + 1)

    trial = try_agent(loop, 1)
    assert (trial.output, trial.successor) == (None, {"input": 2})


def test_a_credential_is_given_and_never_stored():
    async def handler(how, ctx):
        key = await ctx.credential("stripe")
        ctx.log(f"key {key}")
        if how == "step":
            await ctx.step("leak", lambda: key)
        if how == "wait":
            await ctx.approve("leak", data=key, timeout="1s")
        if how == "message":
            await ctx.publish("leak", "news", key)
        return key if how == "output" else len(key)

    pays, credentials = Agent(handler, name="pays"), {"stripe": "value-of-stripe"}
    trial = try_agent(pays, "none", credentials=credentials)
    assert (trial.output, trial.logs) == (15, ["key [credential]"])
    for how in ("step", "wait", "message", "output"):
        assert "holds the value of a credential" in try_agent(pays, how, credentials=credentials).error.message
    assert "no credential" in try_agent(pays, "none").error.message
    assert "may not use" in try_agent(Agent(handler, allow={}), "none", credentials=credentials).error.message


def test_start_and_stop_are_called_once_and_their_failures_raised():
    calls = []

    async def handler(ctx):
        await ctx.sleep("nap", "1s")

    try_agent(Agent(handler, start=lambda: calls.append("start"), stop=lambda: calls.append("stop")))
    with pytest.raises(TrialError, match=r"start\(\) raised OSError: down"):
        try_agent(Agent(handler, start=lambda: fail(OSError("down")), stop=lambda: calls.append("stop again")))
    with pytest.raises(TrialError, match=r"stop\(\) raised OSError: down"):
        try_agent(Agent(handler, stop=lambda: fail(OSError("down"))))
    assert calls == ["start", "stop", "stop again"]
