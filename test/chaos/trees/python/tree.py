"""The agents of the chaos run. Each writes what it does to a ledger, which no fault can roll back."""

import asyncio
import json
import time
from datetime import timedelta
from uuid import uuid4

from godmode import agent

RETRY = {"attempts": 2, "backoff": "50ms"}


class Tools:
    def __init__(self, input, ctx):
        self.input = input
        self.ctx = ctx
        self.note(type="began")

    def note(self, **entry):
        task = self.ctx.task
        with open(self.input["ledger"], "a") as ledger:
            ledger.write(
                json.dumps({"taskId": task.id, "attempt": task.attempt, "key": self.input["key"], **entry}) + "\n"
            )

    async def effect(self, step):
        """A step with a side effect. Its result is new each time, so the ledger shows which run was kept."""

        def work():
            token = str(uuid4())
            self.note(type="ran", step=step, token=token)
            # It blocks, so that a superseded attempt goes on to try its writes.
            time.sleep(self.input["workMs"] / 1000)
            self.ctx.log(step, attempt=self.ctx.task.attempt)
            return token

        self.note(type="saw", step=step, token=await self.ctx.step(step, work))

    def child(self, name, **input):
        shared = {"ledger": self.input["ledger"], "workMs": self.input["workMs"]}
        return {**shared, "key": f"{self.input['key']}/{name}", **input}


@agent(concurrency=10)
async def leaf(input, ctx):
    tools = Tools(input, ctx)
    await tools.effect("first")
    if input.get("stumbles") and ctx.task.attempt == 1:
        raise RuntimeError("The first attempt fails.")
    await tools.effect("last")
    return input["number"] * 2


@agent(concurrency=10)
async def trunk(input, ctx):
    tools = Tools(input, ctx)
    await tools.effect("first")
    inputs = [tools.child(index, number=each, stumbles=each % 4 == 0) for index, each in enumerate(input["numbers"])]
    leaves = await ctx.map("leaves", leaf, inputs, concurrency=2, retry=RETRY)
    await asyncio.gather(ctx.sleep("nap", timedelta(milliseconds=input["napMs"])), tools.effect("beside"))
    go = await ctx.wait_for("go")
    called = await ctx.call(
        "called", leaf, tools.child("called", number=go.value), retry=RETRY, limit=input.get("limit")
    )
    await tools.effect("last")
    return {"leaves": [each.output for each in leaves], "called": called}
