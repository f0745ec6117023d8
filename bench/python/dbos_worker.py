"""The task as DBOS workflows: one that is async throughout, and one that runs in a thread."""

import signal
import sys

from dbos import DBOS
from task import SLOTS, handle, work_async, work_sync

url, application, queue, poll_ms = sys.argv[1:]

# This release has no admin server, and reaches Conductor only when it is given a key.
DBOS(
    config={
        "name": application,
        "application_version": "1",
        "system_database_url": url,
        "log_level": "ERROR",
        "enable_otlp": False,
    }
)

step_async = DBOS.step()(work_async)
step_sync = DBOS.step()(work_sync)


@DBOS.workflow(name="noop-async")
async def noop_async(task: dict[str, int]) -> dict[str, int]:
    for step in range(task["steps"]):
        await step_async(step)
    return handle(task["number"])


@DBOS.workflow(name="noop-sync")
def noop_sync(task: dict[str, int]) -> dict[str, int]:
    for step in range(task["steps"]):
        step_sync(step)
    return handle(task["number"])


DBOS.launch()
DBOS.register_queue(queue, worker_concurrency=SLOTS, polling_interval_sec=float(poll_ms) / 1000)
print("ready", flush=True)
signal.pause()
