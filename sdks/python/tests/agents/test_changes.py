"""G11: a replay skips a step's function, so it stops if the handler's data lacks what that has changed."""

import asyncio
from dataclasses import dataclass, field
from functools import partial, wraps

import pytest
from pydantic import BaseModel

from godmode import agent, durable
from godmode.testing import TrialError, try_agent


class Cart(BaseModel):
    usd: int = 0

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


@pytest.mark.parametrize(
    ("change", "part"),
    [
        (by_argument, "its argument 1"),
        (by_partial, "its argument `cart`"),
        (by_method, "its object"),
        (by_lambda, "the variable `cart`"),
        (by_nonlocal, "the variable `usd`"),
        (by_inner_function, "the variable `cart`"),
        (by_parallel_steps, "the variable `prices`"),
        (by_failed_try, "the variable `cart`"),
        (by_tool, "the variable `prices`"),
    ],
)
def test_a_replay_that_lacks_a_change_stops(change, part):
    @agent
    async def order(cart: Cart, ctx):
        await change(cart, ctx)
        await ctx.sleep("rest", "1d")
        return cart.usd

    with pytest.raises(TrialError, match=f"ran, {part} changed, and a replay would not"):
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


def test_a_step_may_change_what_outlives_the_attempt_or_is_private():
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
        await ctx.sleep("rest", "1d")

    trial = try_agent(counts)
    assert (trial.state, trial.logs, calls, count) == ("succeeded", [], [1, 2, 3], 1)
