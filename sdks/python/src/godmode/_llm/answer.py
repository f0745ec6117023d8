"""Reads the JSON that a model wrote."""

import json
import re

from .._values.plain import NotJsonError, to_plain
from .._values.schema import Schema, SchemaMismatchError

_FENCE = re.compile(r"^```\w*\r?$", re.MULTILINE)
_JSON_START = re.compile(r'\{\s*"|^[ \t]*\[[ \t]*(["{]|\r?$|[-\d][^\]\n]*\][ \t]*\r?$)', re.MULTILINE)


def read_answer(text: str, schema: Schema[object] | None) -> tuple[object, str | None]:
    """Gives the value, or else what is wrong, worded for the model."""
    text = _without_fence(text)
    try:
        plain = to_plain(json.loads(text), ("answer",))
        return schema.parse_text(text, "answer") if schema else plain, None
    except (NotJsonError, SchemaMismatchError) as error:
        return None, str(error)
    except (ValueError, RecursionError) as error:
        return None, f"answer: is not valid JSON: {error}"


def _without_fence(text: str) -> str:
    """
    Many models put JSON into a Markdown code block, whatever they are told. A block with more JSON beside it may be a
    draft, so that text is left as it is, and the model is asked again.
    """
    start, end = _FENCE.search(text), text.rfind("```")
    if not start or end <= start.start() or _JSON_START.search(f"{text[: start.start()]}\n{text[end + 3 :]}"):
        return text
    return text[start.end() : end]
