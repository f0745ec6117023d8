"""G11: a replay takes the path that the task first took."""

import asyncio
import contextlib
import gc
import random
import threading
import time

import pytest

from godmode import StepTimeoutError, agent, current_step
from godmode.testing import try_agent

LEAVES = ["step", "step", "failing", "sleep", "nap"]
BRANCHES = ["sequence", "gather", "group", "wait", "race", "completed", "timed"]


def random_program(dice, names, depth=0):
    kind = dice.choice(LEAVES + BRANCHES * (depth < 3))
    if kind in LEAVES:
        return kind, next(names)
    return kind, [random_program(dice, names, depth + 1) for _ in range(dice.randint(2, 3))]


async def interpret(program, ctx, path, ran):
    """Notes in `path` all that the handler is given, in order. Its speed differs from run to run."""
    kind, parts = program
    branches = (interpret(each, ctx, path, ran) for each in parts)

    async def work():
        ran.append(parts)
        await asyncio.sleep(random.random() / 300)
        if kind == "failing":
            raise LookupError(parts)
        return parts

    match kind:
        case "step" | "failing":
            with contextlib.suppress(LookupError):
                await ctx.step(parts, work)
        case "sleep":
            await ctx.sleep(parts, f"{random.randint(1, 9)}h")
        case "nap":
            await asyncio.sleep(random.random() / 200)
        case "timed":
            try:
                async with asyncio.timeout(random.random() / 100):
                    parts = [await each for each in branches]
            except TimeoutError:
                parts = "timed out"
        case "sequence":
            parts = [await each for each in branches]
        case "gather":
            parts = await asyncio.gather(*branches)
        case "group":
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(each) for each in branches]
            parts = [task.result() for task in tasks]
        case "completed":
            parts = [await each for each in asyncio.as_completed(branches)]
        case "wait" | "race":
            when = asyncio.FIRST_COMPLETED if kind == "race" else asyncio.ALL_COMPLETED
            done, losers = await asyncio.wait([asyncio.create_task(each) for each in branches], return_when=when)
            for loser in losers:
                loser.cancel()
            parts = [task.result() for task in done]
    path.append(parts)
    return parts


@pytest.mark.parametrize("seed", range(60))
def test_every_replay_is_given_the_same_results_in_the_same_order(seed):
    names = (f"step {number}" for number in range(1000))
    program = ("sequence", [random_program(random.Random(seed), names), ("sleep", "last")])
    paths, ran = [], []

    @agent
    async def run(ctx):
        paths.append([])
        await interpret(program, ctx, paths[-1], ran)

    assert try_agent(run).output is None
    assert len(paths) >= 2
    for path in paths:
        assert path == paths[-1][: len(path)]
    assert len(ran) == len(set(ran))


class Noting:
    def __init__(self, seen):
        self.stack = contextlib.AsyncExitStack()
        self.seen = seen

    async def __aenter__(self):
        await self.stack.enter_async_context(noting(self.seen))

    async def __aexit__(self, *error):
        await self.stack.aclose()


@contextlib.asynccontextmanager
async def noting(seen):
    try:
        yield
    finally:
        seen.append("closed")


async def waits_in_generator(ctx, seen):
    async def items():
        try:
            yield await ctx.sleep("rest", "1d")
        finally:
            seen.append("closed")

    async for _ in items():
        pass


async def waits_beside_generator(ctx, seen):
    def items():
        try:
            yield 1
        finally:
            seen.append("closed")

    for _ in items():
        await ctx.sleep("rest", "1d")


async def waits_in_block(ctx, seen):
    async with Noting(seen):
        await ctx.sleep("rest", "1d")


async def waits_beside_task(ctx, seen):
    async def idle():
        try:
            await woken.wait()
        finally:
            seen.append("closed")

    async def rest():
        await ctx.sleep("rest", "1d")
        woken.set()

    woken = asyncio.Event()
    await asyncio.gather(idle(), rest())


@pytest.mark.parametrize("wait", [waits_in_generator, waits_beside_generator, waits_in_block, waits_beside_task])
def test_parking_closes_nothing(wait):
    first_run = []

    @agent
    async def parks(ctx):
        await wait(ctx, first_run if ctx.task.attempt == 1 else [])

    assert try_agent(parks).attempts == 2
    gc.collect()
    assert first_run == []


def test_a_step_whose_sibling_fails_in_a_group_is_not_cut_off_or_repeated():
    calls = []

    async def slow():
        await asyncio.sleep(0.05)
        calls.append("paid")

    def flaky():
        calls.append("tried")
        if calls.count("tried") == 1:
            raise ConnectionError

    @agent
    async def both(ctx):
        async with asyncio.TaskGroup() as group:
            group.create_task(ctx.step("pay", slow))
            group.create_task(ctx.step("notify", flaky))

    assert try_agent(both).state == "succeeded"
    assert sorted(calls) == ["paid", "tried", "tried"]


def test_a_step_that_is_never_awaited_fails_the_task():
    @agent
    async def forgetful(ctx):
        ctx.step("pay", print)
        return "paid"

    assert 'The step "pay" was never awaited' in try_agent(forgetful).error.message


def test_a_coroutine_in_place_of_a_function_fails_the_task():
    @agent
    async def hasty(ctx):
        with contextlib.closing(asyncio.sleep(0)) as begun:
            await ctx.step("pay", begun)

    assert "a function that it calls itself" in try_agent(hasty).error.message


@pytest.mark.parametrize("fails", [False, True])
def test_the_steps_of_a_task_that_is_left_behind_are_finished(fails):
    kept = []

    async def notify(ctx):
        await ctx.step("first", asyncio.sleep, 0.01)
        await ctx.step("second", lambda: 1 / (not fails))

    @agent
    async def hasty(ctx):
        kept.append(asyncio.create_task(notify(ctx)))

    trial = try_agent(hasty, attempts=1)
    assert (list(trial.steps), trial.state) == (["first", "second"], "failed" if fails else "succeeded")


def test_a_wait_inside_a_step_fails_the_task():
    @agent
    async def nested(ctx):
        async def work():
            await ctx.sleep("rest", "1d")

        await ctx.step("outer", work)

    assert 'The wait "rest" is inside the step "outer"' in try_agent(nested).error.message


def test_a_step_inside_another_is_part_of_it_and_has_its_own_key():
    @agent
    async def nested(ctx):
        async def work():
            return [current_step().idempotency_key, await ctx.step("inner", lambda: current_step().idempotency_key)]

        return await ctx.step("outer", work)

    trial = try_agent(nested)
    assert (list(trial.steps), len(set(trial.output))) == (["outer"], 2)


@pytest.mark.parametrize(
    "wait",
    [
        lambda approval: asyncio.wait_for(approval, 86400),
        lambda approval: asyncio.gather(approval, asyncio.sleep(86400)),
    ],
)
def test_a_timer_that_parking_would_lose_fails_the_task(wait):
    @agent
    async def timed(ctx):
        await wait(ctx.approve("review"))

    assert "would be lost when the task parks" in try_agent(timed).error.message


def test_a_long_timeout_around_other_work_is_no_fault():
    @agent
    async def timed(ctx):
        await asyncio.gather(ctx.sleep("rest", "1d"), asyncio.wait_for(asyncio.sleep(0.05), 86400))

    assert try_agent(timed).state == "succeeded"


def test_blocking_steps_run_at_once_in_threads():
    barrier = threading.Barrier(20, timeout=60)

    @agent
    async def parallel(ctx):
        return await asyncio.gather(*(ctx.step(f"meet {number}", barrier.wait) for number in range(20)))

    assert sorted(try_agent(parallel).output) == list(range(20))


def test_a_step_past_its_timeout_is_cancelled_and_tried_again_under_its_key():
    keys = []

    async def hang():
        try:
            await asyncio.Event().wait()
        finally:
            keys.append(current_step().idempotency_key)

    @agent
    async def timed(ctx):
        with pytest.raises(StepTimeoutError, match='"hang" ran past its timeout of 10ms'):
            await ctx.step("hang", hang, timeout="10ms", retry={"attempts": 3, "backoff": "1h"})

    assert try_agent(timed).state == "succeeded"
    assert (len(keys), len(set(keys))) == (3, 1)


def test_a_handler_that_is_not_async_has_no_steps():
    @agent
    def blocking(ctx):
        return asyncio.run(ctx.step("pay", print))

    assert "Make the handler `async`" in try_agent(blocking).error.message


def test_a_signal_is_neither_true_nor_false():
    @agent
    async def careless(ctx):
        return "paid" if await ctx.wait_for("paid", timeout="1d") else "unpaid"

    assert "neither true nor false" in try_agent(careless).error.message


def test_as_completed_starts_coroutines_in_their_order():
    @agent
    async def pays(ctx):
        started = []

        async def pay(payee):
            started.append(payee)
            await ctx.sleep(f"rest {len(started)}", "1d")

        for each in asyncio.as_completed([pay(payee) for payee in range(30)]):
            await each
        return started

    assert try_agent(pays).output == list(range(30))


async def by_timeout(step):
    with contextlib.suppress(TimeoutError):
        return await asyncio.wait_for(step, 0.02)


async def by_waiting(step):
    done, _ = await asyncio.wait([asyncio.ensure_future(asyncio.gather(step))], timeout=0.02)
    return "checked" if done else None


async def by_sleep(step):
    async def nested():
        async with asyncio.TaskGroup() as group:
            group.create_task(step)
        return "checked"

    tasks = [asyncio.create_task(each) for each in (nested(), asyncio.sleep(0.02))]
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    return done.pop().result()


async def by_completion(step):
    with contextlib.suppress(TimeoutError):
        return await next(iter(asyncio.as_completed([step], timeout=0.02)))


async def by_shield(step):
    return await by_timeout(asyncio.shield(step))


async def by_looking(step):
    task = asyncio.create_task(step)
    for _ in range(3):
        await asyncio.sleep(0.01)
    return task.result() if task.done() else None


@pytest.mark.parametrize("race", [by_timeout, by_waiting, by_sleep, by_completion, by_shield, by_looking])
def test_a_timer_that_has_won_a_race_wins_it_in_each_replay(race):
    seen = []

    @agent
    async def order(ctx):
        has_raced = asyncio.Event()

        async def check():
            await has_raced.wait()
            return "checked"

        async def fraud():
            seen.append(await race(ctx.step("check", check)))
            has_raced.set()

        async def stock():
            await has_raced.wait()
            await asyncio.sleep(0.01)

        await asyncio.gather(fraud(), ctx.step("stock", stock))
        await ctx.sleep("rest", "1d")

    assert try_agent(order).output is None
    assert len(seen) >= 2
    assert set(seen) == {None}


def test_a_timer_that_has_lost_a_race_loses_it_in_a_slower_replay():
    seen = []

    @agent
    async def order(ctx):
        async def fraud():
            seen.append(await asyncio.wait_for(ctx.step("check", asked.wait), 3600 if is_first else 0.01))

        async def stock():
            await asyncio.to_thread(time.sleep, 0 if is_first else 0.1)
            asked.set()
            await ctx.step("stock", print)

        asked, is_first = asyncio.Event(), not seen
        await asyncio.gather(fraud(), stock())
        await ctx.sleep("rest", "1d")

    assert try_agent(order, attempts=1).output is None
    assert set(seen) == {True}


def test_a_timer_that_has_only_failed_an_attempt_leaves_its_retry_the_result():
    @agent
    async def hurried(ctx):
        gave_up = asyncio.Event()
        try:
            return await asyncio.wait_for(ctx.step("slow", gave_up.wait), 0.02)
        finally:
            gave_up.set()

    trial = try_agent(hurried)
    assert (trial.output, trial.attempts) == (True, 2)


def test_a_timer_that_is_no_longer_in_the_code_stops_no_task():
    @agent
    async def changed(ctx):
        gave_up = asyncio.Event()
        step = asyncio.create_task(ctx.step("slow", gave_up.wait))
        if ctx.task.attempt == 1:
            await asyncio.wait([step], timeout=0.02)
        gave_up.set()
        await step
        await ctx.sleep("rest", "1d")

    assert try_agent(changed).state == "succeeded"


def test_a_helper_that_is_never_awaited_fails_the_task():
    async def notify(ctx):
        await ctx.step("notify", print)

    @agent
    async def forgetful(ctx):
        notify(ctx)

    assert "notify() was never awaited at " in try_agent(forgetful).error.message


def test_a_task_that_is_left_behind_with_the_context_may_still_ask_for_a_step():
    kept = []

    async def notify(ctx):
        await asyncio.sleep(0.05)
        await ctx.step("notify", print)

    @agent
    async def hasty(ctx):
        kept.extend(asyncio.create_task(notify(ctx)) for _ in range(2))
        await asyncio.sleep(0)
        kept[-1].cancel()

    assert list(try_agent(hasty).steps) == ["notify"]


SHARED = asyncio.Semaphore(2)


def test_a_wait_under_a_shared_semaphore_fails_the_task_and_releases_it():
    @agent
    async def holds(ctx):
        async with SHARED:
            await ctx.sleep("rest", "1d")

    for _ in range(3):
        assert "would park inside `async with SHARED`" in try_agent(holds, timeout="5s").error.message


def test_a_wait_under_a_semaphore_of_the_handlers_own_is_no_fault():
    @agent
    async def holds(ctx):
        async with SHARED:
            await ctx.step("work", print)
        async with asyncio.Semaphore(1):
            await ctx.sleep("rest", "1d")

    assert try_agent(holds).state == "succeeded"
