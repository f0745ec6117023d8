"""Run by test/python/client/client.spec.ts, with a supervisor and a worker of test/support/agents."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone
from uuid import uuid4

import pytest
from pydantic import BaseModel

from godmode.client import ApiError, AsyncClient, Client, TaskFailedError
from godmode.client.transport import Call, Transport
from godmode.definition import agent


@pytest.fixture
def tenant():
    return uuid4().hex


@pytest.fixture
def client(connect, tenant):
    return connect(tenant=tenant)


def flow(client, code, **options):
    return client.submit("flow", {"code": code}, **{"retry": {"attempts": 1}, **options})


def until(probe):
    for _ in range(1200):
        if value := probe():
            return value
        time.sleep(0.05)
    raise AssertionError("Gave up waiting")


def refusal(call, *args, **kwargs):
    with pytest.raises(ApiError) as raised:
        call(*args, **kwargs)
    return raised.value


def test_values_and_their_keys_come_back_as_they_went(client):
    deep = []
    for _ in range(90):
        deep = [deep]
    value = {"snake_key": {"camelKey": [1, 1.5, True, None]}, "\ud800": "\0\ud800\u2028é", "n": 2**53 - 1, "deep": deep}
    labels = {"my_label": "a=b&c é", "myLabel": "x"}
    task = client.wait(client.submit("echo", value, labels=labels, priority=3, timeout=timedelta(minutes=1)).id)
    assert (task.state, task.input, task.output, task.labels, task.priority) == ("succeeded", value, value, labels, 3)
    assert task.root_id == task.id
    assert task.created_at <= task.finished_at
    assert [found.id for found in client.list(labels=labels).items] == [task.id]


class Rows(BaseModel):
    rows: list[dict[str, str]]


class Count(BaseModel):
    count: int
    greeting: str


@agent
async def typed(rows: Rows) -> Count:
    raise AssertionError("The worker has this agent")


def test_run_gives_a_definitions_model_and_a_names_json(client):
    rows = Rows(rows=[{"name": "Ada"}])
    assert client.run(typed, rows) == Count(count=1, greeting="hi")
    assert client.run("typed", rows) == {"count": 1, "greeting": "hi"}


def test_run_raises_with_the_task_that_failed(client):
    with pytest.raises(TaskFailedError, match=r"failed \(agent_error\): no stock") as raised:
        client.run("puppet", {"fatal": "no stock"})
    assert raised.value.task == client.get(raised.value.task.id)


def test_an_idempotency_key_gives_the_same_task(client):
    key = '"ordre\r\nnº 1"'
    assert client.submit("echo", 1, idempotency_key=key).id == client.submit("echo", 1, idempotency_key=key).id
    assert refusal(client.submit, "echo", 2, idempotency_key=key).code == "idempotency_mismatch"
    assert client.submit("echo", 1).id != client.submit("echo", 1).id


def test_a_task_joins_the_callers_trace(client):
    trace = uuid4().hex
    assert client.submit("echo", traceparent=f"00-{trace}-{'1' * 16}-01").trace_id == trace


def test_a_batch_is_stored_whole_or_not_at_all(client):
    assert refusal(client.submit_batch, [{"agent": "echo"}, {"agent": "nobody"}]).code == "unknown_agent"
    too_big = refusal(client.submit_batch, [{"agent": "echo"}, {"agent": "echo", "input": [2**60]}])
    assert [issue.path for issue in too_big.issues] == ["tasks[1].input[0]"]
    assert client.list().items == []
    tasks = client.submit_batch({"agent": "echo", "input": n, "idempotency_key": f"k{n}"} for n in range(3))
    assert [client.wait(task.id).output for task in tasks] == [0, 1, 2]
    assert client.submit("echo", 1, idempotency_key="k1").id == tasks[1].id


def test_lists_are_filtered_and_paged(client):
    ids = [client.submit("echo", n, delay="1h", thread=f"t{n}", subject="a b").id for n in range(3)]
    first = client.list(state=["queued", "waiting"], agent="echo", subject="a b", roots=True, limit=2)
    last = client.list(cursor=first.next)
    assert ([task.id for task in first.items + last.items], last.next) == (ids[::-1], None)
    assert [task.id for task in client.list(thread="t1").items] == [ids[1]]
    assert client.list(state="failed").items == []
    soon = datetime.now(timezone(timedelta(hours=-8))) + timedelta(hours=1)
    assert (len(client.list(created_before=soon).items), client.list(created_after=soon).items) == (3, [])
    assert "time zone" in str(refusal(client.list, created_after=datetime.now(UTC).replace(tzinfo=None)))


def test_tenants_are_apart(client, tenant):
    task = client.submit("echo", tenant=f"{tenant}-2")
    assert refusal(client.get, task.id).code == "not_found"
    with_other = client.with_options(tenant=f"{tenant}-2")
    assert with_other.get(task.id).tenant == f"{tenant}-2"


def test_a_wait_that_times_out_leaves_the_task_to_be_cancelled_and_retried(client):
    task = flow(client, "return (await ctx.waitFor('go/on?')).value")
    with pytest.raises(TimeoutError, match=task.id):
        client.wait(task.id, timeout="1s")
    assert client.cancel(task.id).state == "cancelled"
    assert client.retry(task.id).state != "cancelled"
    client.signal(task.id, "go/on?", {"my_key": 1})
    assert client.wait(task.id).output == {"my_key": 1}
    assert refusal(client.retry, task.id).code == "conflict"


def test_waiting_follows_a_chain(client):
    code = "return input.n ? ctx.continueWith({ ...input, n: input.n - 1 }) : 'end'"
    assert client.run("flow", {"code": code, "n": 3}) == "end"
    first = client.submit("flow", {"code": code, "n": 3})
    last = client.wait(first.id)
    assert (last.output, last.chain.first_task_id) == ("end", first.id)
    assert client.get(first.id).continued_as not in (None, last.id)


def test_steps_are_read_and_kept_by_a_fork(client):
    names = ["a/b?c#%41", ".."]
    task = client.wait(flow(client, f"for (const n of {names}) await ctx.step(n, () => Math.random())").id)
    steps = client.steps(task.id).items
    assert [step.name for step in steps] == names
    assert [client.step(task.id, name) for name in names] == steps
    fork = client.wait(client.fork(task.id, from_step="..").id)
    assert [client.step(fork.id, step.name).output == step.output for step in steps] == [True, False]
    assert client.wait(client.fork(task.id, input={"code": "return 7"}).id).output == 7


def test_a_maps_results_are_read(client):
    task = client.wait(flow(client, "await ctx.map('all', [1, 2].map((input) => ({ agent: 'echo', input })))").id)
    assert [result.output for result in client.map_results(task.id, "all").items] == [1, 2]
    assert len(client.list(parent_id=task.id).items) == 2


def test_a_task_that_diverged_is_resumed(client):
    code = "await ctx.step(`s${ctx.task.attempt}`, () => 1); await ctx.waitFor('go'); return 'done'"
    task = flow(client, code)
    until(lambda: client.get(task.id).state == "waiting")
    client.signal(task.id, "go")
    (diverged,) = until(lambda: client.list(diverged=True).items)
    client.resume_task(task.id, skip=[diverged.reason.step])
    assert client.wait(task.id).output == "done"


def test_an_attempt_puts_artifacts_that_others_download(client, tmp_path):
    task = client.submit("puppet", {"gate": str(tmp_path / "gate")})
    log = next(event for event in client.events(task.id) if event.type == "log")
    attempt = client.with_options(key=bytes.fromhex(log.data["fields"]["hex"]).decode())
    content = bytes(range(256)) * 2000
    stored = attempt.put_artifact(task.id, "a b.bin", content, content_type="image/png")
    assert (stored.size, stored.content_type) == (len(content), "image/png")
    assert client.artifacts(task.id).items == [stored]
    assert client.get_artifact(task.id, "a b.bin") == b"".join(client.stream_artifact(task.id, "a b.bin")) == content
    assert refusal(list, client.stream_artifact(task.id, "other")).code == "not_found"
    client.cancel(task.id)


def test_an_approval_is_decided_once(client):
    task = flow(client, "return ctx.approve('pay', { summary: 'Pay?', data: { usd_amount: 5 } })")
    (approval,) = until(lambda: client.approvals().items)
    assert (approval.task_id, approval.summary, approval.data) == (task.id, "Pay?", {"usd_amount": 5})
    assert client.approval(approval.id) == approval
    assert refusal(client.decide, approval.id, approved=True, data={"usd_amount": "x"}).status == 422
    assert refusal(client.decide, approval.id, approved="no").code == "invalid_request"
    client.decide(approval.id, approved=True, comment="Less", data={"usd_amount": 4})
    assert refusal(client.decide, approval.id, approved=False).code == "conflict"
    assert client.wait(task.id).output.items() >= {"approved": True, "data": {"usd_amount": 4}}.items()


def test_events_are_read_to_the_end_or_the_present_from_any_cursor(client):
    task = flow(client, "ctx.log('a\\u2028b'); await ctx.waitFor('go'); return 'x'.repeat(3e6)")
    until(lambda: client.get(task.id).state == "waiting")
    so_far = list(client.events(task.id, follow=False))
    client.signal(task.id, "go")
    events = list(client.events(task.id))
    assert so_far == events[: len(so_far)]
    assert [event.data["message"] for event in so_far if event.type == "log"] == ["a\u2028b"]
    assert (events[-1].type, events[-1].task_id, len(events[-1].data["output"])) == ("succeeded", task.id, 3e6)
    assert list(client.events(task.id, cursor=events[1].id)) == events[2:]
    assert list(client.events(task.id, cursor=events[-1].id)) == []


def test_a_follower_waits_and_sees_only_its_part(client, tenant):
    task = client.submit("echo", "hello")
    key = Transport().json(Call("POST", f"/v1/tasks/{task.id}/follow", query={"tenant": tenant}, body={}))["key"]
    follower = client.with_options(key=key)
    seen = follower.wait(task.id)
    assert (seen.state, seen.output, seen.error, seen.continued_as) == ("succeeded", "hello", None, None)
    assert not hasattr(seen, "input")
    assert list(follower.events(task.id))[-1].data == {"output": "hello"}


@pytest.mark.parametrize(
    ("input", "options", "words"),
    [
        ({"ids": [2**53 + 1]}, {}, "input.ids[0]: is an integer past 2^53"),
        ({"x": float("nan")}, {}, "input.x: is nan"),
        ({"x": object()}, {}, "input.x: is an object"),
        ({}, {"timeout": 30}, "timeout: 30 is not a duration"),
        ({}, {"retry": {"backoff": 1}}, "retry.backoff: 1 is not a duration"),
        ({}, {"priority": 99}, "priority"),
        ({}, {"lables": {}}, "lables"),
        ({}, {"traceparent": "a\r\nb: c"}, "traceparent"),
    ],
)
def test_a_bad_submit_is_refused_by_name_and_stores_nothing(client, input, options, words):
    error = refusal(client.submit, "echo", input, **options)
    assert (error.code, error.status) == ("invalid_request", 400)
    assert words in str(error)
    assert client.list().items == []


def test_refusals_have_a_code_a_status_and_issues(client):
    error = refusal(client.run, "typed", {"rows": [{"name": 1}]})
    assert (error.code, error.status, len(error.issues)) == ("invalid_input", 422, 1)
    assert error.issues[0].path.endswith("rows[0].name")
    assert refusal(client.submit, "echo", "x" * 5_000_000).code == "too_large"
    assert refusal(client.with_options(key="wrong").list).code == "unauthorized"
    assert refusal(list, client.events(str(uuid4()))).code == "not_found"
    assert refusal(client.get, "").code == "invalid_request"
    assert refusal(client.get, "../approvals").code == "not_found"


def test_threads_share_a_client():
    with Client() as client, ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda n: client.run("echo", n), range(40))) == list(range(40))


def test_an_async_client_serves_many_tasks_and_one_loop_after_another():
    client = AsyncClient()

    async def run_all():
        return await asyncio.gather(*(client.run("echo", n) for n in range(120)))

    assert asyncio.run(run_all()) == asyncio.run(run_all()) == list(range(120))
