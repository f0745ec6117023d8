"""The task as a command with no SDK, which begins and stores each step by the routes of docs/attempts.md."""

import json
import os
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

connection = HTTPConnection(urlsplit(os.environ["GODMODE_URL"]).netloc)
HEADERS = {"authorization": f"Bearer {os.environ['GODMODE_KEY']}", "content-type": "application/json"}


def request(method: str, path: str, body: object) -> dict[str, object]:
    connection.request(method, f"/v1/attempt/{path}", json.dumps(body).encode(), HEADERS)
    response = connection.getresponse()
    answer = json.load(response)
    if response.status >= 300:
        sys.exit(f"{method} {path}: {answer}")
    return answer


task = json.load(sys.stdin)
for step in range(task["steps"]):
    if "idempotencyKey" in request("POST", f"steps/step-{step}/begin", {}):
        request("PUT", f"steps/step-{step}", {"result": {"step": step}})
json.dump({"number": task["number"]}, sys.stdout)
