"""Keeps the model calls of frameworks, which a worker sends to the gateway, from reaching anything in a trial."""

import importlib
import importlib.util
import os
import re
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import ModuleType
from unittest.mock import patch

import httpx2

from ._results import TrialError

_KEYS = ("OPENAI_API_KEY", "ANTHROPIC_API_KEY")
_OTHER_KEYS = (
    *("ANTHROPIC_AUTH_TOKEN", "AZURE_OPENAI_API_KEY", "AZURE_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"),
    *("GOOGLE_GENERATIVE_AI_API_KEY", "ZAI_API_KEY", "OLLAMA_API_KEY", "OPENAI_COMPATIBLE_API_KEY"),
)
_ADDRESSES = {"OPENAI_BASE_URL": "/openai/v1", "OPENAI_API_BASE": "/openai/v1", "ANTHROPIC_BASE_URL": "/anthropic"}
_HOSTS = ("api.openai.com", "api.anthropic.com", "generativelanguage.googleapis.com")
_PATHS = re.compile(r"(/completions|/embeddings|/(v1|openai)/responses|:(streamG|g)enerateContent)$|^/openai/")

_REMEDY = (
    "Give the framework a test model whose answer depends only on its messages, since a replay asks it again. "
    "To let such calls through, pass live_models=True."
)


def _is_model_call(request: httpx2.Request) -> bool:
    url = request.url
    is_by_path = request.method == "POST" and _PATHS.search(url.path) is not None
    return is_by_path or url.host in _HOSTS or "anthropic-version" in request.headers


@contextmanager
def providers_refused(mistakes: list[Exception]) -> Iterator[None]:
    """
    The variables are as in a worker, but name a port on which nothing can listen. A client that was made before the
    trial has read the real ones, so its requests are stopped as they are sent.
    """
    with ExitStack() as stack:
        (unanswered := stack.enter_context(socket.socket())).bind(("127.0.0.1", 0))
        addresses = {name: f"http://127.0.0.1:{unanswered.getsockname()[1]}{path}" for name, path in _ADDRESSES.items()}
        keys = dict.fromkeys(_KEYS, "godmode-placeholder-key")
        stack.enter_context(patch.dict(os.environ, {**addresses, **keys, "OPENAI_AGENTS_DISABLE_TRACING": "1"}))
        for name in _OTHER_KEYS:
            os.environ.pop(name, None)
        for library in filter(importlib.util.find_spec, ("httpx", "httpx2")):
            _guard(importlib.import_module(library), mistakes, stack)
        yield


def _guard(library: ModuleType, mistakes: list[Exception], stack: ExitStack) -> None:
    send: Callable[[object, httpx2.Request], object] = library.HTTPTransport.handle_request
    send_async: Callable[[object, httpx2.Request], Awaitable[object]] = library.AsyncHTTPTransport.handle_async_request

    def refusal(request: httpx2.Request) -> object:
        message = f"The agent called a model at {request.url.host}{request.url.path}, which was not sent. {_REMEDY}"
        mistakes.append(TrialError(message))
        # A client would try again after an exception, but not after this status.
        return library.Response(400, json={"error": {"type": "invalid_request_error", "message": message}})

    def guarded(transport: object, request: httpx2.Request) -> object:
        return refusal(request) if _is_model_call(request) else send(transport, request)

    async def guarded_async(transport: object, request: httpx2.Request) -> object:
        return refusal(request) if _is_model_call(request) else await send_async(transport, request)

    stack.enter_context(patch.object(library.HTTPTransport, "handle_request", guarded))
    stack.enter_context(patch.object(library.AsyncHTTPTransport, "handle_async_request", guarded_async))
