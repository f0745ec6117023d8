import json
import math
import re
from datetime import UTC, datetime
from typing import TYPE_CHECKING
from urllib.parse import unquote
from uuid import uuid4

import httpx2

from .._runtime.handlers import matches
from .._values.plain import to_text
from ..client._connections import DEFAULT_URL
from ..client.errors import ApiError, invalid_request
from ..client.transport import AsyncTransport, BaseTransport
from ._credentials import holds_credential
from ._memory import ScriptedMemory
from ._results import TrialError
from ._task import StoredTask

if TYPE_CHECKING:
    from ._supervisor import Supervisor

_RESERVED_CHANNELS = ("direct", "direct.>", "board.>", "agents.joined", "agents.left")


class InMemoryApi(AsyncTransport):
    """Answers the calls that one task's context makes. Nothing is sent anywhere."""

    def __init__(self, supervisor: "Supervisor", task: StoredTask) -> None:
        BaseTransport.__init__(self, DEFAULT_URL, "", math.inf)
        self._supervisor = supervisor
        self._task = task

    async def try_once(self, request: httpx2.Request, *, stream: bool) -> httpx2.Response:
        content = await request.aread()
        path = [unquote(part) for part in request.url.raw_path.decode().partition("?")[0].split("/")[2:]]
        try:
            answer = self._answer(request, path, content)
        except ApiError:
            raise
        except Exception as mistake:
            self._supervisor.process.mistakes.append(mistake)
            raise invalid_request(str(mistake)) from None
        response = answer if isinstance(answer, httpx2.Response) else httpx2.Response(200, text=to_text(answer))
        response.request = request
        return response

    def _answer(self, request: httpx2.Request, path: list[str], content: bytes) -> object:
        supervisor, task = self._supervisor, self._task
        is_stored = request.method != "GET" and path[-1] not in ("chat", "search", "context", "lookup")
        if is_stored and task.credentials.are_in(content.decode(errors="replace")):
            raise ApiError("invalid_input", 422, holds_credential("The request"))
        match path:
            case ["attempt", "credentials", name]:
                return {"value": self._read_credential(name)}
            case ["channels", channel, "messages"]:
                if re.search(r"[\s*>]", channel) or any(matches(each, channel) for each in _RESERVED_CHANNELS):
                    raise invalid_request(f'"{channel}" is not a channel that an agent may publish on.')
                return self._publish(channel, content)
            case ["agents", agent, "messages"]:
                return self._publish(f"direct.{agent}", content)
            case ["agents", _, "memories", *action]:
                return ScriptedMemory(task).answer("".join(action), json.loads(content))
            case ["models"]:
                return {"items": [], "next": None}
            case ["models", "chat"]:
                text = "".join(
                    f"data: {json.dumps(event)}\n\n" for event in supervisor.script.chat(json.loads(content))
                )
                return httpx2.Response(200, headers={"content-type": "text/event-stream"}, text=text)
            case ["tasks", _, "artifacts", name] if request.method == "PUT":
                task.artifacts[name] = content
                described = {"name": name, "size": len(content), "contentType": request.headers["content-type"]}
                return {**described, "createdAt": datetime.now(UTC).isoformat()}
            case ["tasks", id, "artifacts", name]:
                if name not in (files := supervisor.tasks.get(id, task).artifacts):
                    raise ApiError("not_found", 404, f'The task has no artifact "{name}".')
                return httpx2.Response(200, content=files[name])
        raise TrialError(f"The test kit cannot answer {request.method} {request.url.path}.")

    def _read_credential(self, name: str) -> str:
        allow = self._task.spec.agent.settings.get("allow")
        if allow is not None and not any(each == "*" or matches(each, name) for each in allow.get("credentials", ())):
            raise ApiError("forbidden", 403, f'This agent may not use "{name}". Add it to its `allow.credentials`.')
        if (value := self._supervisor.options.get("credentials", {}).get(name)) is None:
            raise ApiError("not_found", 404, f'There is no credential "{name}". Give it in try_agent\'s `credentials`.')
        self._task.credentials.add(value)
        return value

    def _publish(self, channel: str, content: bytes) -> object:
        self._supervisor.published.append({"channel": channel, "data": json.loads(content)["data"]})
        return {"id": str(uuid4())}
