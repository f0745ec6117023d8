"""An asyncio timer runs in real time, and the simulated clock keeps in step with it."""

import asyncio

import pytest

from godmode import agent
from godmode.testing import try_agent


@agent
async def child(ctx):
    await ctx.sleep("think", "1s")
    return "done"


def test_an_answer_comes_before_a_timeout():
    @agent
    async def refund(ctx):
        decision = await asyncio.wait_for(ctx.approve("review"), 60)
        async with asyncio.timeout(60):
            answer = await ctx.call("ask", child)
        await ctx.sleep("rest", "1d")
        return [decision.approved, answer]

    assert try_agent(refund, approvals={"review": True}, children={"ask": child}).output == [True, "done"]


@pytest.mark.parametrize(("naps", "output"), [(2, 2), (5, "timed out after 2")])
def test_sleeps_count_towards_a_timeout(naps, output):
    @agent
    async def rest(ctx):
        slept = 0
        try:
            async with asyncio.timeout(1):
                for nap in range(naps):
                    await ctx.sleep(f"nap {nap}", "400ms")
                    slept += 1
        except TimeoutError:
            return f"timed out after {slept}"
        return slept

    assert try_agent(rest).output == output


def test_a_sleep_ends_beside_a_branch_that_keeps_itself_busy():
    @agent
    async def rest(ctx):
        async def beat():
            for _ in iter(int, 1):
                await asyncio.sleep(0.03)

        heart = asyncio.create_task(beat())
        await ctx.sleep("nap", "200ms")
        heart.cancel()
        return "rested"

    assert try_agent(rest).output == "rested"
