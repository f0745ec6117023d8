"""A transfer between accounts, in legs. Each leg is an entry in a bank's ledger, which keeps one entry for each key."""

import asyncio
import json

from godmode import agent, current_step

RETRY = {"attempts": 4, "backoff": "10ms"}


async def book(ctx, input, account, cents):
    def write(**entry):
        entry = {"transfer": input["transfer"], "account": account, "key": current_step().idempotency_key, **entry}
        with open(input["ledger"], "a") as ledger:
            ledger.write(json.dumps(entry) + "\n")

    async def enter():
        write(cents=cents)
        await asyncio.sleep(0.02)

    await ctx.step(account, enter, undo=lambda _: write(reverses=current_step().step_key))


@agent(retry=RETRY)
async def transfer(input, ctx):
    def confirm():
        if input["fate"] == "fails":
            raise RuntimeError("The transfer was not confirmed.")

    await book(ctx, input, "payer", -100)
    await ctx.sleep("clearing", "50ms")
    async with asyncio.TaskGroup() as group:
        group.create_task(book(ctx, input, "fees", 3))
        group.create_task(ctx.call("payout", payout, input))
    if input["fate"] == "is cancelled":
        await ctx.wait_for("never")
    await ctx.step("confirm", confirm)


@agent(retry=RETRY)
async def payout(input, ctx):
    await book(ctx, input, "tax", 7)
    if input["fate"] == "has a child that fails":
        raise RuntimeError("The account is closed.")
    await book(ctx, input, "payee", 90)
