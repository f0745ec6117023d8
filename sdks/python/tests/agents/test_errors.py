import json
import subprocess

import httpx2
import pytest
from pydantic import BaseModel, ValidationError

from godmode import FatalError, agent
from godmode.testing import try_agent


class DeclinedError(Exception):
    def __init__(self, card, *, cents):
        super().__init__(f"{card} was declined")
        self.cents = cents


class Count(BaseModel):
    number: int


def caught(work):
    """What `except` gets in each of the handler's runs."""
    seen = []

    @agent
    async def catch(ctx):
        try:
            await ctx.step("work", work)
        except Exception as error:
            seen.append(error)
        await ctx.sleep("rest", "1d")

    assert try_agent(catch).output is None
    assert len(seen) >= 2
    return seen


def throw(error):
    raise error


@pytest.mark.parametrize(
    ("work", "fields"),
    [
        (lambda: throw(DeclinedError("visa", cents=5)), ["cents", "args"]),
        (lambda: {}["size"], ["args"]),
        (lambda: open("/no/such/file"), ["errno", "filename"]),  # noqa: SIM115
        (lambda: json.loads("{"), ["pos", "lineno"]),
        (lambda: b"\xff".decode(), ["start", "object"]),
        (lambda: subprocess.run(["false"], check=True), ["returncode", "cmd"]),
    ],
)
def test_an_exception_keeps_its_class_message_and_fields(work, fields):
    with pytest.raises(Exception) as raised:
        work()
    for error in caught(work):
        assert (type(error), str(error)) == (raised.type, str(raised.value))
        assert [getattr(error, name) for name in fields] == [getattr(raised.value, name) for name in fields]


def test_a_validation_error_keeps_its_issues():
    for error in caught(lambda: Count(number="many")):
        assert isinstance(error, ValidationError)
        assert [(each["type"], each["loc"]) for each in error.errors()] == [("int_parsing", ("number",))]


def test_an_http_error_keeps_its_status_and_not_its_request():
    request = httpx2.Request("GET", "http://127.0.0.1/", headers={"authorization": "hidden"})
    for error in caught(httpx2.Response(404, request=request).raise_for_status):
        assert isinstance(error, httpx2.HTTPStatusError)
        assert error.response.status_code == 404
        with pytest.raises(Exception, match="holds a Request, which was not recorded"):
            _ = error.request.headers


def test_causes_and_groups_are_kept():
    def work():
        raise ExceptionGroup("both", [KeyError("a"), DeclinedError("visa", cents=1)]) from TimeoutError()

    for error in caught(work):
        assert (type(error), str(error)) == (ExceptionGroup, "both (2 sub-exceptions)")
        assert [type(each) for each in (*error.exceptions, error.__cause__)] == [KeyError, DeclinedError, TimeoutError]


def test_a_class_that_the_handler_defines_can_be_caught_in_each_run():
    @agent
    async def local(ctx):
        class OwnError(Exception):
            pass

        with pytest.raises(OwnError):
            await ctx.step("work", lambda: throw(OwnError()))
        await ctx.sleep("rest", "1d")

    assert try_agent(local, attempts=1).state == "succeeded"


def test_stop_iteration_in_a_thread_is_a_failure():
    for error in caught(lambda: next(iter([]))):
        assert isinstance(error.__cause__, StopIteration)


def test_the_traceback_of_a_task_reaches_into_its_step():
    def charge():
        raise FatalError("No card")

    @agent
    async def pay(ctx):
        await ctx.step("charge", charge)

    trial = try_agent(pay)
    assert (trial.attempts, trial.error.name, trial.error.message) == (1, "FatalError", "No card")
    assert 'await ctx.step("charge", charge)' in trial.error.stack
    assert 'in charge\n    raise FatalError("No card")' in trial.error.stack


def test_a_fallback_that_fails_is_retried_and_the_first_failure_stands():
    calls = []

    def call(name):
        calls.append(name)
        if calls.count(name) == 1:
            raise ConnectionError

    @agent
    async def pay(ctx):
        try:
            await ctx.step("card", call, "card")
        except ConnectionError:
            await ctx.step("invoice", call, "invoice")

    assert try_agent(pay).state == "succeeded"
    assert calls == ["card", "invoice", "invoice"]
