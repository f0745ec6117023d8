import asyncio
import gc
import time
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path

from pydantic import BaseModel, Field

from godmode import Agent, ChildFailedError, Context, FatalError, Message, agent, current_step


def note(path, line):
    with open(path, "a") as file:
        file.write(f"{line}\n")


class Quote(BaseModel):
    usd: Decimal = Field(le=100)
    until: datetime
    lasts: timedelta = timedelta(seconds=1.5)


class Code(BaseModel):
    digits: int


@agent
async def review(ctx: Context) -> Quote:
    quote = await ctx.step("quote", lambda: Quote(usd=Decimal("9.90"), until=datetime(2030, 1, 1)))
    decision = await ctx.approve("review", summary="Pay this?", data=quote)
    if not decision:
        raise FatalError(f"Rejected: {decision.comment}")
    code = await ctx.wait_for("code", schema=Code)
    return decision.data.model_copy(update={"usd": decision.data.usd * code.value.digits})


@agent
async def double(number: int) -> Code:
    if number < 0:
        raise FatalError("Negative")
    return Code(digits=number * 2)


@agent
async def family(ctx: Context):
    one = await ctx.call("one", double, 1)
    named = await ctx.call("named", "double", 2, output=Code)
    many = await ctx.map("many", double, [3, -1], concurrency=1)
    try:
        await ctx.call("caught", double, -1)
    except ChildFailedError as error:
        caught = error.child["error"]["message"]
    return [one.digits, named.digits, many[0].output.digits, [bool(each) for each in many], caught]


@agent
async def orphan(ctx: Context):
    async with asyncio.TaskGroup() as group:
        group.create_task(ctx.call("bad", double, -1))
        group.create_task(ctx.wait_for("never"))


@agent
async def large(size: int):
    return "x" * size


@agent
async def paged(ctx: Context):
    results = await ctx.map("many", large, [3_000_000] * 6)
    await ctx.sleep("rest", "1ms")
    return [len(each.output) for each in results]


@agent
async def counter(count: int, ctx: Context) -> str:
    return ctx.continue_with(count + 1) if count < 2 else f"stopped at {count}"


@agent
async def announcer(ctx: Context):
    await ctx.publish("sold", "orders.sold", Code(digits=7))
    await ctx.sleep("rest", "1ms")
    await ctx.send("thanks", "listener", "thanks")


async def on_order(message: Message[Code], ctx: Context):
    return [message.channel, message.sender, message.data.digits]


listener = Agent(name="listener", on={"orders.*": on_order, "direct": lambda message: message.data})


@agent
async def patient(ledger: str, ctx: Context):
    @asynccontextmanager
    async def reserved():
        try:
            yield
        finally:
            note(ledger, "released")

    async def wait():
        try:
            await ctx.wait_for("go")
        except BaseException as error:
            note(ledger, f"saw {error!r}")
            raise
        finally:
            note(ledger, "finally")

    async with reserved(), asyncio.TaskGroup() as group:
        group.create_task(wait())


@agent
async def collect():
    gc.collect()
    return sum(getattr(each, "__name__", "") == "patient" for each in gc.get_objects() if asyncio.iscoroutine(each))


@agent
async def stubborn(input, ctx: Context):
    """Its first try blocks past its timeout."""

    def pay():
        note(input["ledger"], f"began {current_step().idempotency_key}")
        while not Path(input["gate"]).exists():
            time.sleep(0.02)
        note(input["ledger"], "ended")

    await ctx.step("pay", pay, timeout="100ms", retry={"attempts": 2, "backoff": "1ms"})


@agent
async def restless(ctx: Context):
    tries = []

    async def write():
        tries.append(1)
        ctx.emit(f"try {len(tries)}")
        await asyncio.sleep(0.05)
        if len(tries) == 1:
            raise ConnectionError

    ctx.emit("Before. ")
    await ctx.step("write", write, retry={"backoff": "1ms"})


@agent
async def busy(ctx: Context):
    """One branch waits for days, while another is at work outside any step."""

    async def work():
        await asyncio.sleep(1.2)
        await asyncio.to_thread(time.sleep, 1.2)
        await (await asyncio.create_subprocess_exec("sleep", "1.2")).wait()
        await ctx.step("after", lambda: 1)

    await asyncio.gather(ctx.wait_for("go"), work())


@agent
async def hurried(habit: str, ctx: Context):
    gave_up = asyncio.Event()

    async def check():
        await gave_up.wait()
        return "clean"

    async def fraud():
        try:
            return await asyncio.wait_for(ctx.step("check", check), 0.1)
        except TimeoutError:
            if habit == "raises":
                raise
            return "unchecked"
        finally:
            gave_up.set()

    async def stock():
        await gave_up.wait()
        await asyncio.sleep(0.1)

    verdict, _ = await asyncio.gather(fraud(), ctx.step("stock", stock))
    if habit == "catches":
        await ctx.wait_for("go")
    return verdict
