"""G11: a replay skips a step's function, so it stops if the handler's data lacks what that has changed."""

import asyncio
import io
import re
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial, wraps
from itertools import islice
from types import SimpleNamespace

import pytest
from pydantic import BaseModel, PrivateAttr

from godmode import FatalError, agent, durable
from godmode.testing import TrialError, try_agent


class Cart(BaseModel):
    usd: int = 0
    status: str = "new"

    def price(self):
        self.usd = 42


def price(cart):
    cart.usd = 42


async def by_argument(cart, ctx):
    await ctx.step("price", price, cart)


async def by_partial(cart, ctx):
    await ctx.step("price", partial(price, cart=cart))


async def by_method(cart, ctx):
    await ctx.step("price", cart.price)


async def by_lambda(cart, ctx):
    await ctx.step("price", lambda: price(cart))


async def by_nonlocal(cart, ctx):
    usd = 0

    async def read():
        nonlocal usd
        usd = 42

    await ctx.step("price", read)
    cart.usd = usd


async def by_inner_function(cart, ctx):
    def read():
        cart.usd = 42

    await ctx.step("price", wraps(read)(lambda: read()))


async def by_parallel_steps(cart, ctx):
    prices = []

    async def one(name):
        await ctx.step(name, lambda: prices.append(21))

    await asyncio.gather(one("price"), one("price again"))
    cart.usd = sum(prices)


async def by_failed_try(cart, ctx):
    def read():
        if not cart.usd:
            cart.usd = 42
            raise ConnectionError

    await ctx.step("price", read, retry={"attempts": 2})


def make_tool(prices):
    @durable
    def look_up():
        prices.append(42)

    return look_up


async def by_tool(cart, _ctx):
    prices = []
    await make_tool(prices)()
    cart.usd = sum(prices)


async def by_default_argument(cart, ctx):
    await ctx.step("price", lambda given=cart: price(given))


async def by_failed_step(cart, ctx):
    def read():
        price(cart)
        raise ConnectionError

    with suppress(ConnectionError):
        await ctx.step("price", read)


async def beside_a_change_of_the_handler(cart, ctx):
    checked = asyncio.Event()

    async def read():
        await checked.wait()
        price(cart)

    async def check():
        cart.status = await ctx.step("check", lambda: "checked")
        checked.set()

    await asyncio.gather(ctx.step("price", read), check())


async def by_ignored_result(cart, ctx):
    priced = await ctx.step("price", priced_in_place, cart)
    assert priced.usd == cart.usd


def priced_in_place(cart):
    price(cart)
    return cart


async def by_literal_that_holds_it(cart, ctx):
    await ctx.step("price", lambda given: price(given["cart"]), {"cart": cart})


class Basket:
    def __init__(self):
        self.lines = []

    def __call__(self):
        self.lines.append(42)


class Slotted:
    __slots__ = ("usd",)


class Wallet:
    def __init__(self):
        self._coins = []

    def add(self):
        self._coins.append(1)


class Gift(BaseModel):
    _wrapping: str = PrivateAttr("plain")

    def wrap(self):
        self._wrapping = "gold"


async def by_private_variable(_cart, ctx):
    _paid = []
    await ctx.step("price", lambda: _paid.append(1))


def in_value(make, change):
    async def run(_cart, ctx):
        value = make()
        await ctx.step("price", lambda: change(value) and None)

    return run


async def by_callable_object(_cart, ctx):
    order = SimpleNamespace(basket=Basket())
    await ctx.step("price", order.basket)


@pytest.mark.parametrize(
    ("change", "part"),
    [
        (by_argument, "`usd` of its argument 1"),
        (by_partial, "`usd` of its argument `cart`"),
        (by_method, "`usd` of its object"),
        (by_lambda, "`usd` of the variable `cart`"),
        (by_nonlocal, "the variable `usd`"),
        (by_inner_function, "`usd` of the variable `cart`"),
        (by_parallel_steps, "`[0]` of the variable `prices`"),
        (by_failed_try, "`usd` of the variable `cart`"),
        (by_tool, "`[0]` of the variable `prices`"),
        (by_default_argument, "`usd` of the variable `given`"),
        (by_failed_step, "`usd` of the variable `cart`"),
        (beside_a_change_of_the_handler, "`usd` of the variable `cart`"),
        (by_ignored_result, "`usd` of its argument 1"),
        (by_literal_that_holds_it, "`['cart'].usd` of its argument 1"),
        (by_callable_object, "`lines[0]` of its object"),
        (by_private_variable, "`[0]` of the variable `_paid`"),
        (in_value(Wallet, Wallet.add), "`_coins[0]` of the variable `value`"),
        (in_value(Gift, Gift.wrap), "`_wrapping` of the variable `value`"),
        (in_value(dict, lambda document: document.update(_id=1)), "`['_id']` of the variable `value`"),
        (in_value(Slotted, price), "`usd` of the variable `value`"),
        (in_value(SimpleNamespace, price), "`usd` of the variable `value`"),
        (in_value(lambda: deque([1]), deque.popleft), "`[0]` of the variable `value`"),
        (in_value(set, lambda ids: ids.add("a")), "`['a']` of the variable `value`"),
        (in_value(lambda: defaultdict(list), lambda by: by["a"].append(1)), "`['a']` of the variable `value`"),
        (in_value(lambda: iter([1, 2]), lambda rows: list(islice(rows, 1))), "the variable `value`"),
        (in_value(lambda: (n for n in (1, 2)), next), "the variable `value`"),
        (in_value(io.StringIO, lambda text: text.write("a")), "the variable `value`"),
        (
            in_value(lambda: [Cart() for _ in range(20_000)], lambda carts: price(carts[-1])),
            "`[19999].usd` of the variable `value`",
        ),
    ],
)
@pytest.mark.parametrize("waits", [True, False])
def test_a_replay_that_lacks_a_change_stops(change, part, waits):
    @agent
    async def order(cart: Cart, ctx):
        await change(cart, ctx)
        if waits:
            await ctx.sleep("rest", "1d")
        return cart.usd

    with pytest.raises(TrialError, match=re.escape(f"ran, {part} changed, and a replay would not")):
        try_agent(order, {})


def test_the_handler_may_change_the_data_beside_a_step():
    @agent
    async def tally(ctx):
        found = {}
        slow_may_end, fast_is_stored = asyncio.Event(), asyncio.Event()

        async def read_slowly(data):
            await fast_is_stored.wait()
            slow_may_end.set()
            return "slow" in data or "slow" in found

        async def slow():
            found["slow"] = await ctx.step("slow", read_slowly, found)

        async def fast():
            found["fast"] = await ctx.step("fast", lambda: len(found))
            fast_is_stored.set()
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            found["later"] = True

        await asyncio.gather(slow(), fast())
        await ctx.sleep("rest", "1d")
        return found

    trial = try_agent(tally)
    assert (trial.output, trial.logs) == ({"slow": False, "fast": 0, "later": True}, [])


@dataclass
class Service:
    calls: list[str] = field(default_factory=list)

    async def quote(self, ctx):
        calls = self.calls
        await ctx.step("by object", lambda: self.calls.append("object"))
        await ctx.step("by field", lambda: calls.append("field"))


SERVICE = Service()
shared_basket = lru_cache(Basket)


def test_a_step_may_change_what_outlives_the_attempt_or_is_named_a_cache():
    calls, count = [], 0

    async def helper(given, ctx):
        await ctx.step("passed on", lambda: given.append(3))

    @agent
    async def counts(ctx):
        _cache = {}

        def add():
            nonlocal count
            count += 1
            _cache["usd"] = 42

        await ctx.step("list", lambda: calls.append(1))
        await ctx.step("method", calls.append, 2)
        await ctx.step("number", add)
        await helper(calls, ctx)
        await SERVICE.quote(ctx)
        basket = shared_basket()
        await ctx.step("cached", basket)
        await ctx.sleep("rest", "1d")

    trial = try_agent(counts)
    assert (trial.state, trial.logs, calls, count) == ("succeeded", [], [1, 2, 3], 1)


@dataclass
class Line:
    usd: int

    @cached_property
    def cents(self):
        return self.usd * 100


def test_a_step_may_change_what_the_handler_does_not_keep_and_may_read_a_cache():
    @agent
    async def order(cart: Cart, ctx):
        cart = await ctx.step("price", priced_in_place, cart)
        first = await ctx.step("pop", lambda payload: payload.pop("id"), {"id": 1})
        totals, line = defaultdict(int), Line(2)
        cents = await ctx.step("read", lambda: totals["none"] + line.cents)
        await ctx.sleep("rest", "1d")
        return [cart.usd, first, cents]

    trial = try_agent(order, {})
    assert (trial.output, trial.logs) == ([42, 1, 200], [])


def test_the_handler_may_change_the_data_and_change_it_back_before_the_result():
    @agent
    async def tally(ctx):
        busy, may_end, is_busy = set(), asyncio.Event(), asyncio.Event()

        async def count():
            await is_busy.wait()
            may_end.set()
            return len(busy)

        async def other():
            await ctx.step("begin", lambda: None)
            busy.add("other")
            is_busy.set()
            await ctx.step("end", may_end.wait)
            busy.remove("other")

        counted, _ = await asyncio.gather(ctx.step("count", count), other())
        await ctx.sleep("rest", "1d")
        return counted

    trial = try_agent(tally)
    assert (trial.output, list(trial.steps)) == (1, ["begin", "end", "count", "rest"])


def test_an_undo_that_may_lack_a_change_stops():
    cancelled = []

    @agent
    async def trip(ctx):
        booked = []
        await ctx.step("book", lambda: booked.append("seat"), undo=lambda _: cancelled.append(booked))
        raise FatalError("no hotel")

    with pytest.raises(TrialError, match=r'"book" cannot be undone\. While the step "book" ran, `\[0]` of'):
        try_agent(trip)
    assert cancelled == []


def test_a_change_is_not_dropped_to_make_a_result_fit():
    @agent
    async def export(ctx):
        rows = []
        await ctx.step("read", lambda: rows.append(1) or "a" * (4 * 1024 * 1024 - 2))
        await ctx.sleep("rest", "1d")
        return rows

    trial = try_agent(export)
    assert (trial.state, trial.error.code) == ("failed", "too_large")
