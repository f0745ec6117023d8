"""One call of `ctx.llm`. A replay rebuilds all of its state from recorded steps."""

import inspect
import itertools
from collections.abc import Callable
from typing import cast

from pydantic import JsonValue

from .._context.defaults import keep_defaults
from .._context.requests import build
from .._journal.outcomes import failure, name_violation
from .._options import options_to_wire
from .._runtime.handler_run import HandlerRun
from .._values.schema import schema_for
from ..client.models import ModelUsage
from ..errors import AttemptError
from ..llm import ChatMessage, LlmOptions, LlmResult
from .answer import read_answer
from .media import with_stored_media
from .model_call import Reply, call_model
from .transcript import Transcript

Check = Callable[[object], str | None] | None

_CORRECTIONS = 2
"""How often an answer that does not fit is asked for again."""
_PASSED_ON = ("model", "system", "max_tokens", "temperature", "effort")
_OPTIONS = [*LlmOptions.__annotations__, "schema", "check"]


async def converse(
    run: HandlerRun, name: str, options: LlmOptions, annotation: object, check: Check
) -> LlmResult[object]:
    steps = run.steps
    if violation := name_violation(name):
        await steps.fail(violation)
    if misuse := _misuse_in(options, annotation, check):
        await steps.fail(failure("agent_error", misuse))
    has_schema = annotation is not None
    schema = await build(steps, name, lambda: schema_for(annotation) if has_schema else None)

    def settings() -> dict[str, JsonValue]:
        own = (
            {"schema": schema.json_schema() if schema else {}}
            if has_schema
            else {"stream": bool(options.get("stream"))}
        )
        return {**options_to_wire({key: options.get(key) for key in _PASSED_ON}), **own}

    request = await build(steps, name, settings)
    prompt = options.get("prompt")
    asked: list[ChatMessage] = [] if prompt is None else [{"role": "user", "content": prompt}]
    messages = await with_stored_media(run, name, [*(options.get("messages") or ()), *asked])
    transcript = Transcript(messages, options.get("fit"))
    replies: list[Reply] = []
    for calls in itertools.count(1):
        step = name if calls == 1 else f"{name}/{calls}"
        whole = await build(steps, name, lambda: transcript.fit_request(request))
        reply = await call_model(run, step, whole, allow_cut_off=options.get("allow_cut_off", False))
        replies.append(reply)
        transcript.add_reply(reply)
        value, problem = read_answer(reply["text"], schema) if has_schema else (None, None)
        if not (problem := problem or (check and check(value))):
            break
        if calls > _CORRECTIONS:
            # It is not retried, since another attempt would be given the same recorded replies.
            why = f'In "{name}", the model gave {calls} answers that did not fit. The last: {problem}'
            raise AttemptError("model_error", why)
        correction = f"That answer cannot be used. {problem}\nGive it again, corrected, as JSON and nothing else."
        transcript.messages.append({"role": "user", "content": correction})
    await keep_defaults(steps, name, schema, value)
    if has_schema and options.get("stream"):
        run.attempt.reporter.emit(reply["text"], is_from_model=True)
    is_cut_off = reply["finish"] == "length"
    return LlmResult(
        reply["text"],
        value,
        _usage_of(replies),
        "length" if is_cut_off else "stop",
        transcript.messages,
        transcript.dropped,
    )


def _misuse_in(options: LlmOptions, annotation: object, check: Check) -> str | None:
    if unknown := next((key for key in options if key not in _OPTIONS), None):
        advice = " For a tool loop, use a framework." if unknown in ("tools", "max_turns") else ""
        return f'ctx.llm has no option "{unknown}". It has {", ".join(_OPTIONS)}.{advice}'
    messages = cast("object", options.get("messages")) or []
    if not isinstance(messages, list | tuple) or not all(
        isinstance(each, dict) and "role" in each for each in messages
    ):
        return '`messages` must be a list of dicts such as {"role": "user", "content": "Hello"}.'
    if options.get("prompt") is None and not messages:
        return "ctx.llm needs `prompt` or `messages`."
    if options.get("fit") not in (None, "trim"):
        return '`fit` must be "trim", or be left out.'
    if isinstance(annotation, dict):
        return "`schema` must be a type, such as a Pydantic model, and not a JSON Schema."
    if check and annotation is None:
        return "`check` needs `schema`, since it is given the parsed answer."
    return "`check` runs again in each replay, and may not be `async`." if inspect.iscoroutinefunction(check) else None


def _usage_of(replies: list[Reply]) -> ModelUsage:
    # Rounded to whole nano-dollars, as in the budget ledger.
    sums = {key: round(sum(each["usage"].get(key, 0) for each in replies), 9) for key in replies[-1]["usage"]}
    return ModelUsage.model_validate(sums)
