"""`python -m godmode FILE` runs one attempt of an agent in that file, as a `command` or in an `image`."""

import os
import sys
from pathlib import Path

from ._process.standalone import leave, run_file

_USAGE = """Usage: python -m godmode FILE

Runs one attempt of an agent that FILE defines. It is meant as the command of a `command` agent or of an image."""
_EXIT_USAGE = 2


def main() -> None:
    if sys.argv[1:] in (["-h"], ["--help"]):
        print(_USAGE)
        return
    if len(sys.argv) != 2:
        leave(_EXIT_USAGE, _USAGE)
    if missing := [name for name in ("GODMODE_URL", "GODMODE_KEY") if not os.environ.get(name)]:
        why = "God Mode sets both GODMODE_URL and GODMODE_KEY when it starts an attempt."
        leave(_EXIT_USAGE, f"{' and '.join(missing)} must be set. {why}\n\n{_USAGE}")
    if not (file := Path(sys.argv[1]).resolve()).is_file():
        leave(_EXIT_USAGE, f"There is no file {file}.")
    if not os.environ.get("PYTHONHASHSEED"):
        # With a random seed, a set of strings would have another order in a replay.
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], {**os.environ, "PYTHONHASHSEED": "0"})
    if not sys.flags.safe_path:
        # The working folder goes last, so that an agent in email.py hides no library.
        sys.path.append(sys.path.pop(0))
    run_file(file)


if __name__ == "__main__":
    main()
