"""What the model is told of a person's decision, in a form that the tool's framework takes."""

import dataclasses
import json
import typing
from copy import copy

from pydantic_core import to_jsonable_python

from .frameworks import is_a, read

_BLOCK_TYPES = ("text", "image", "image_url", "file", "audio", "video")


def in_place_of_result(text: str, returns: object) -> object:
    """LangChain's `content_and_artifact` takes only a pair."""
    return (text, None) if typing.get_origin(returns) is tuple and len(typing.get_args(returns)) == 2 else text


def with_edit(result: object, edit: str) -> object:
    text = f"{edit} The result:\n"
    if isinstance(result, str):
        return text + result
    if type(result) is tuple and len(result) == 2:
        return with_edit(result[0], edit), result[1]
    for kind, field in (("pydantic_ai.ToolReturn", "return_value"), ("langchain_core.ToolMessage", "content")):
        if is_a(result, kind):
            setattr(told := copy(result), field, with_edit(read(result, field), edit))
            return told
    if is_a(result, "langgraph.Command"):
        return _command_with_edit(result, edit)
    parts = result if isinstance(result, list) else [result]
    packages = {type(part).__module__.partition(".")[0] for part in parts}
    if "pydantic_ai" in packages:
        return [text, *parts]
    if parts and all(is_a(part, "langchain_core.ToolOutputMixin") for part in parts):
        return [with_edit(part, edit) for part in parts]
    if parts and all(read(part, "type") in _BLOCK_TYPES for part in parts):
        return [{"type": "text", "text": text}, *parts]
    return text + json.dumps(to_jsonable_python(result, bytes_mode="base64", fallback=str), ensure_ascii=False)


def _command_with_edit(command: object, edit: str) -> object:
    update = read(command, "update")
    if not isinstance(update, dict) or not isinstance(messages := update.get("messages"), list):
        return command
    told = [with_edit(each, edit) if is_a(each, "langchain_core.ToolMessage") else each for each in messages]
    assert dataclasses.is_dataclass(command) and not isinstance(command, type)
    return dataclasses.replace(command, update={**update, "messages": told})


def add_edit(error: Exception, edit: str) -> None:
    """Frameworks read an error's `message`, its `str` or its `repr`."""
    text = f"{edit} The error:\n{error}"
    if isinstance(vars(error).get("message"), str):
        vars(error)["message"] = text
    if len(error.args) <= 1:
        error.args = (text,)
    error.add_note(edit)
