"""ctx.llm, ctx.memory and ctx.artifacts in the test kit."""

import pytest
from pydantic import BaseModel

from godmode import Agent, AttemptError, agent
from godmode.testing import CutOff, TrialError, try_agent


class Triage(BaseModel):
    score: float


def running(function, **fields):
    """An agent that gives what `function(ctx)` gives."""

    async def handler(ctx):
        return await function(ctx)

    return Agent(handler, **fields)


@agent
async def triage(ctx) -> Triage:
    def check(answer):
        return "The score is too high." if answer.score > 1 else None

    return (await ctx.llm("sort", prompt="Down", schema=Triage, check=check, allow_cut_off=True)).object


@pytest.mark.parametrize(
    ("first", "problem"),
    [
        ("Sure", "is not valid JSON"),
        ({"score": "high"}, "answer.score: Input should be a valid number"),
        ('{"score": NaN}', "answer.score: is nan"),
        ("[" * 100_000, "is not valid JSON"),
        ('```json\n{"score": 0}\n```\nOr rather {"score": 1}', "is not valid JSON"),
        (Triage(score=2), "The score is too high."),
    ],
    ids=range(6),
)
def test_an_answer_that_does_not_fit_is_sent_back(first, problem):
    trial = try_agent(triage, replies=[first, lambda request: {"score": len(request["messages"]) / 10}])
    assert trial.output == Triage(score=0.3)
    assert problem in trial.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("replies", "message"),
    [(["no"] * 3, "gave 3 answers"), ([CutOff('{"score": 1}')], "cut off"), ([OSError("down")], "down")],
)
def test_a_call_that_fails_is_not_retried(replies, message):
    trial = try_agent(triage, replies=replies)
    assert (trial.error.code, trial.attempts) == ("model_error", 1)
    assert message in trial.error.message


def test_too_few_replies_are_raised_even_if_the_handler_catches_it():
    @agent
    async def forgiving(ctx):
        try:
            await ctx.llm("ask", prompt="Hi")
        except AttemptError:
            return "fallback"

    with pytest.raises(TrialError, match="made 1 model calls, and `replies` has 0"):
        try_agent(forgiving)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "needs `prompt` or `messages`"),
        ({"prompt": "Hi", "tools": []}, 'no option "tools"'),
        ({"prompt": "Hi", "check": print}, "`check` needs `schema`"),
        ({"prompt": "Hi", "schema": {"type": "nothing"}}, "`schema` must be a type"),
        ({"messages": "Hi"}, "must be a list of dicts"),
        ({"prompt": {"type": "text", "text": "Hi"}}, "must be text, or a list of parts"),
        ({"prompt": [{"type": "image", "data": "http://127.0.0.1/a.png"}]}, "is a URL, which is never fetched"),
        ({"prompt": [{"type": "image", "data": "photos/cat.png"}]}, "is not base64"),
        ({"prompt": [{"type": "image", "data": b""}]}, "is empty"),
        ({"prompt": [{"type": "file", "artifact": "gone"}]}, "[file: gone] cannot be used"),
    ],
)
def test_a_wrong_call_is_named_before_anything_is_asked(options, message):
    assert message in try_agent(running(lambda ctx: ctx.llm("ask", **options))).error.message


@pytest.mark.parametrize("data", [b"hi?>", "aGk/Pg==", "aGk_Pg", "data:text/plain;base64,aGk/Pg==", "data:,hi%3F>"])
def test_a_files_data_becomes_an_artifact(data):
    trial = try_agent(running(lambda ctx: ctx.llm("ask", prompt=[{"type": "file", "data": data}])), replies=["ok"])
    assert trial.artifacts == {trial.requests[0]["messages"][0]["content"][0]["artifact"]: b"hi?>"}


def test_fit_drops_what_a_request_cannot_hold():
    turn = [{"role": "user", "content": "x" * 1_500_000}, {"role": "assistant", "content": "Noted"}]

    @agent
    async def long(ctx):
        messages = [{"role": "system", "content": "Rules"}, *turn * 3]
        return len((await ctx.llm("ask", messages=messages, prompt="Hi", fit="trim")).dropped)

    trial = try_agent(long, replies=["ok"])
    request = trial.requests[0]
    assert (trial.output, request["keepFrom"], request["messages"][0]["role"]) == (2, 5, "system")


@pytest.mark.parametrize(
    "forget",
    [
        lambda ctx: ctx.llm("a", prompt="Hi"),
        lambda ctx: ctx.artifacts.put("a", "text"),
        lambda ctx: ctx.memory.remember("a", "text"),
        lambda ctx: ctx.memory.recall("a", "text"),
        lambda ctx: ctx.memory.forget("a", kind="fact"),
        lambda ctx: ctx.memory.append("a", []),
        lambda ctx: ctx.memory.context("a"),
        lambda ctx: ctx.memory.prompt("a", "Hi"),
    ],
)
def test_a_forgotten_await_fails_the_task(forget):
    @agent
    async def forgetful(ctx):
        forget(ctx)

    assert "was never awaited" in try_agent(forgetful).error.message


@agent(memory=True)
async def chat(prompt: str, ctx):
    reply = await ctx.llm("reply", **await ctx.memory.prompt("context", prompt), stream=True)
    await ctx.memory.append("keep", [{"role": "user", "content": prompt}, {"role": "assistant", "content": reply.text}])


def test_memories_carry_over_and_keep_to_their_subject():
    first = try_agent(chat, "I use Linux", subject="ada", thread="one", memories=["Likes tea"], replies=["Noted"])
    assert ([each.content for each in first.memories], first.text) == (["Likes tea", "I use Linux", "Noted"], "Noted")

    def prompt_for(**who):
        trial = try_agent(chat, "Linux or tea?", memories=first.memories, replies=["ok"], **who)
        return [each["content"] for each in trial.requests[0]["messages"]]

    recalled, *rest = prompt_for(subject="ada", thread="one")
    assert "Likes tea" in recalled
    assert rest == ["Noted, as data.", "I use Linux", "Noted", "Linux or tea?"]
    assert prompt_for(subject="bob", thread="one") == ["Linux or tea?"]


def test_a_prompt_fits_the_window_and_a_long_reply_is_kept_in_part():
    memories = [f"tea {index} " + "é" * 10_000 for index in range(5)]
    trial = try_agent(chat, "tea", subject="ada", memories=memories, replies=["😀" * 10_000])
    assert 1000 < len(str(trial.requests[0]["messages"]).encode()) / 3 < 8192 - 1024
    assert trial.memories[-1].content == "😀" * 8191 + "…"


def test_forgetting_keeps_to_the_tasks_reach_and_a_dynamic_agent_keeps_nothing():
    memories = ["Mine", {"content": "Theirs", "subject": "bob"}]
    trial = try_agent(running(lambda ctx: ctx.memory.forget("drop", kind="fact")), subject="ada", memories=memories)
    assert (trial.output, [each.content for each in trial.memories]) == (1, ["Theirs"])
    dynamic = running(lambda ctx: ctx.memory.remember("note", "Tea"), mode="dynamic")
    assert "keeps nothing" in try_agent(dynamic).error.message


def test_artifacts_are_given_and_kept_across_a_wait():
    @agent
    async def copies(ctx):
        async for chunk in ctx.artifacts.stream("in"):
            await ctx.sleep("nap", "1h")
            await ctx.artifacts.put("out", chunk.upper())

    assert try_agent(copies, artifacts={"in": "text"}).artifacts == {"in": b"text", "out": b"TEXT"}
    for body in (None, {"a": 1}, [1]):
        wrong = running(lambda ctx, body=body: ctx.artifacts.put("a", body))
        assert "An artifact is bytes" in try_agent(wrong).error.message
