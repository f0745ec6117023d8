"""The tools that each framework's agent has. Each writes what it does into its task's ledger."""

from __future__ import annotations

import asyncio
import gc
import os
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from openai import AsyncOpenAI
from pydantic import AfterValidator, BaseModel, Field

from godmode import FatalError, current_context, current_step, durable


class Job(BaseModel):
    prompt: str = "Go"
    ledger: str | None = None
    stream: bool = False
    is_dated: bool = False
    customers: list[str] = []
    lost: int = 1
    tells_errors: bool = True


@dataclass
class Session:
    customer: str = ""
    cart: list[float] = field(default_factory=list)


class Jobs(dict):
    """By the attempt's token, which an undo shares with its replay of the handler."""

    def set(self, job):
        self[current_context().token] = job

    def get(self):
        return self[current_context().token]


JOB = Jobs()


def mark(text):
    """Gives how often it has been written. A sandbox cannot reach the ledger."""
    if not (ledger := JOB.get().ledger):
        current_context().log(text)
        return 1
    with open(ledger, "a") as file:
        file.write(f"{text}\n")
    return Path(ledger).read_text().splitlines().count(text)


async def serve(job, converse):
    JOB.set(job)
    gc.collect()
    try:
        if job.customers:
            prompts = [job.prompt if job.prompt != "Go" else each for each in job.customers]
            return await asyncio.gather(*map(converse, prompts, map(Session, job.customers)))
        return await converse(f"{job.prompt} {time.time()}" if job.is_dated else job.prompt, Session())
    finally:
        if job.ledger:
            with open(f"{job.ledger}.finally", "a") as file:
                file.write("finally\n")


def not_thirteen(usd):
    if usd == 13:
        raise ValueError("That is unlucky")
    return usd


@durable(approve=lambda usd: usd > 100, undo=lambda result: mark(f"undo {result}"))
def refund(usd: Annotated[int, Field(le=1000), AfterValidator(not_thirteen)]) -> str:
    """Refunds an amount."""
    assert threading.current_thread() is not threading.main_thread()
    mark(f"refund {usd}")
    return f"Refunded {usd}"


@durable
async def note(usd: int) -> str:
    """Notes an amount."""
    mark(f"note {usd}")
    return f"Noted {usd}"


def look_up(usd: int) -> str:
    """It is no step."""
    return "Found"


def undo_payment(_):
    mark(f"undo {current_step().step_key} {current_step().idempotency_key}")


@durable(approve=lambda usd: usd > 100, undo=undo_payment)
async def pay(usd: int) -> str:
    """Its first answers are lost."""
    mark(f"pay {current_step().idempotency_key}")
    if Path(JOB.get().ledger).read_text().count("pay") <= JOB.get().lost:
        raise ConnectionError("The answer was lost")
    return "Paid"


@durable
async def flaky(usd: int) -> str:
    """Fails once."""
    if mark("flaky") == 1:
        raise ConnectionError("Not now")
    return "Now"


@durable(retry={"attempts": 2, "backoff": "1ms"}, timeout="1s", name="stubborn tool")
async def stubborn(usd: int) -> str:
    """Hangs once."""
    if mark(f"stubborn {current_step().idempotency_key}") == 1:
        await asyncio.Event().wait()
    return "At last"


@durable
async def fatal(usd: int) -> str:
    """Fails the task."""
    raise FatalError("The account is closed")


@durable
async def opaque(usd: int):
    """Its result cannot be recorded."""
    mark("opaque")
    return threading.Lock()


@durable
async def cut_off(usd: int) -> str:
    """Its process dies after the effect."""
    mark(f"cut_off {usd}")
    os._exit(1)


async def ask_inside():
    messages = [{"role": "user", "content": "Inside"}]
    return (await AsyncOpenAI().chat.completions.create(model="gpt-4o", messages=messages)).choices[0].message.content


@durable
async def delegate(usd: int) -> str:
    """Calls another durable tool."""
    return await refund(usd)


@durable
async def share(usd: int) -> str:
    """Hands one key to two effects."""
    for _ in range(2):
        await ask_inside()
        mark(current_step().idempotency_key)
    return "Shared"


TOOLS = [refund, note, look_up, pay, flaky, stubborn, fatal, opaque, cut_off, delegate, share]
