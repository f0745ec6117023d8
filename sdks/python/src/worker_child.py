"""What a worker starts as a host or a runner. As a script it finds the package beside it, which is the worker's own."""

import json
import os
import sys


def refuse(message: str) -> None:
    os.write(4, (json.dumps({"type": "unloadable", "message": message}) + "\n").encode())
    # The worker reads that, and ends this process.
    while os.read(3, 65536):
        pass
    sys.exit(1)


if __name__ == "__main__":
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        refuse(f"Agents need Python 3.11 or later, and {sys.executable} is {sys.version.split()[0]}.")

    import importlib.util

    missing = " and ".join(name for name in ("pydantic", "httpx2") if not importlib.util.find_spec(name))
    if missing:
        remedy = "Install what is missing there, or name another interpreter in GODMODE_PYTHON."
        refuse(f"{sys.executable} lacks {missing}, which the package godmode needs. {remedy}")

    from godmode._process.child import main

    main()
