from pydantic import BaseModel
from task import SLOTS, handle, work_async, work_sync

import godmode


class Input(BaseModel):
    number: int
    steps: int
    text: str


@godmode.agent(name="noop-async", concurrency=SLOTS)
async def noop_async(task: Input, ctx: godmode.Context) -> dict[str, int]:
    for step in range(task.steps):
        await ctx.step(f"step {step}", work_async, step)
    return handle(task.number)


@godmode.agent(name="noop-sync", concurrency=SLOTS)
async def noop_sync(task: Input, ctx: godmode.Context) -> dict[str, int]:
    """Each step's function runs in a thread."""
    for step in range(task.steps):
        await ctx.step(f"step {step}", work_sync, step)
    return handle(task.number)
