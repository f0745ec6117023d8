"""One call to the supervisor's model engine, as one step."""

import asyncio
import hashlib
import itertools
import json
from collections.abc import Callable, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import replace
from typing import NotRequired, TypedDict, cast

import httpx2
from pydantic import JsonValue

from .._journal.step_runner import OutOfBudgetError
from .._limits import length_of
from .._runtime.api import Api, from_refusal
from .._runtime.handler_run import HandlerRun
from .._runtime.scope import running_step
from .._values.plain import to_text
from ..client._answers import not_a_supervisor
from ..client.errors import ApiError
from ..client.transport import Call
from ..errors import AttemptError

Request = dict[str, JsonValue]


class _Cuts(TypedDict):
    droppedBefore: int


class Reply(TypedDict):
    model: str
    text: str
    reasoning: NotRequired[str]
    providerState: NotRequired[JsonValue]
    finish: str
    cuts: NotRequired[_Cuts]
    usage: dict[str, float]


class _Failure(TypedDict):
    code: str
    message: str
    retryable: bool


class _Event(TypedDict):
    """It has the one field that its type names, or `shortfall` if that is `paused`."""

    type: str
    text: str
    reply: Reply
    failure: _Failure
    shortfall: dict[str, JsonValue]


async def call_model(run: HandlerRun, step: str, request: Request, *, allow_cut_off: bool) -> Reply:
    reporter = run.attempt.reporter

    async def ask() -> Reply:
        with _taking_place(request) as place:
            call = Call("POST", "/v1/models/chat", place, body=request)
            ending = await _chat(run.attempt.api, call, lambda text: reporter.emit(text, is_from_model=True))
            reply = _reply_in(ending, request)
        if reply.get("cuts", {"droppedBefore": 0})["droppedBefore"]:
            reporter.log(f'To fit the context window of "{reply["model"]}", "{step}" dropped its oldest messages.')
        if objection := _objection_to(reply, request, allow_cut_off):
            # It fails the step, so that a retry by hand asks again.
            raise AttemptError("model_error", f'In "{step}", {objection}')
        return reply

    return cast("Reply", await run.steps.run_within_budget(step, ask))


@contextmanager
def _taking_place(request: Request) -> Iterator[dict[str, str | int]]:
    """
    Where the call stands in its task, by which the supervisor knows it again after a lost worker or connection. Inside
    another step, equal requests are counted, so that each gets a reply of its own.
    """
    step = running_step()
    assert step
    recorded = step.recorded
    if recorded.is_model_call:
        yield {"step": recorded.name}
        return
    digest = hashlib.sha256(to_text(request).encode()).digest()
    keys = ((recorded.tries, repeat, digest) for repeat in itertools.count())
    recorded.model_calls.add(key := next(each for each in keys if each not in recorded.model_calls))
    try:
        yield {"step": recorded.name, "try": key[0], "repeat": key[1]}
    except BaseException:
        # With no reply, the next equal request takes its place, as it will in a replay.
        recorded.model_calls.remove(key)
        raise


async def _chat(api: Api, call: Call, on_text: Callable[[str], None]) -> _Event:
    """Gives the last event. After a broken connection, the supervisor leaves out the text that has been received."""
    transport, call = api.transport, api.traced(call)
    retries, received = transport.retries_for(call), 0
    ending: _Event | None = None
    while not ending:
        try:
            request = transport.request_of(replace(call, query={**call.query, "received": received or None}))
            async with aclosing(await transport.try_once(request, stream=True)) as response:
                if not response.headers.get("content-type", "").startswith("text/event-stream"):
                    raise not_a_supervisor(response)
                with transport.explaining():
                    async for message in httpx2.EventSource(response, max_event_size=None):
                        event: _Event | None = json.loads(message.data or "null")
                        if event and event["type"] == "text":
                            received += length_of(event["text"])
                            on_text(event["text"])
                        elif event:
                            ending = event
            if not ending:
                raise ApiError("unreachable", 0, "The supervisor broke off a model call.")
        except ApiError as error:
            # A reply that has arrived is paid for, whatever then becomes of the connection.
            if not ending:
                try:
                    await asyncio.sleep(retries.delay_after(error))
                except ApiError:
                    raise from_refusal(error, "model_error") from None
    return ending


def _reply_in(ending: _Event, request: Request) -> Reply:
    if ending["type"] == "paused":
        raise OutOfBudgetError(ending["shortfall"])
    if ending["type"] == "failure":
        code, message = ending["failure"]["code"], ending["failure"]["message"]
        advice = f" Set {_place_of_cap(request, request.get('model', 'default'))}." if "[max_tokens]" in message else ""
        raise AttemptError(code, message + advice, retryable=ending["failure"]["retryable"])
    return ending["reply"]


def _objection_to(reply: Reply, request: Request, allow_cut_off: bool) -> str | None:
    if reply["finish"] == "length" and ("schema" in request or not allow_cut_off):
        cut = f"the model's reply was cut off after {reply['usage']['outputTokens']} tokens [max_tokens]"
        return f"{cut}. Raise {_place_of_cap(request, reply['model'])}."
    return "the model called a tool, though it was offered none." if reply.get("toolCalls") else None


def _place_of_cap(request: Request, model: object) -> str:
    return "max_tokens in the call" if "maxTokens" in request else f'maxTokens for the model "{model}" in godmode.yaml'
