"""What an HTTP response means."""

import json
from contextlib import suppress

import httpx2
from pydantic import JsonValue

from .errors import ApiError, Issue


def json_of(response: httpx2.Response) -> JsonValue:
    if not response.content:
        return None
    try:
        value: JsonValue = json.loads(response.content)
    except ValueError:
        raise not_a_supervisor(response) from None
    return value


def refusal_of(response: httpx2.Response) -> ApiError:
    if "problem+json" in response.headers.get("content-type", ""):
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            problem = json.loads(response.content)
            issues = [Issue(issue["path"], issue["message"]) for issue in problem.get("issues", [])]
            return ApiError(problem["code"], response.status_code, problem["detail"], issues, _retry_after(response))
    return not_a_supervisor(response)


def not_a_supervisor(response: httpx2.Response) -> ApiError:
    """A proxy answered, or some other server."""
    url = response.url.copy_with(query=None)
    detail = f"{url} answered {response.status_code} {response.reason_phrase}, and not as a supervisor does"
    return ApiError("unreachable", response.status_code, detail, retry_after=_retry_after(response))


def _retry_after(response: httpx2.Response) -> float | None:
    seconds = response.headers.get("retry-after", "")
    return float(seconds) if seconds.isdecimal() else None
