"""Tells the user's own code from Python's library and from installed packages."""

import site
import sys
import sysconfig
import threading
import traceback
from functools import cache, lru_cache
from pathlib import Path

Place = tuple[str, int]


@cache
def installation() -> list[Path]:
    paths = sysconfig.get_paths()
    folders = [paths["stdlib"], paths["platstdlib"], *site.getsitepackages(), site.getusersitepackages()]
    sdk = Path(__file__).parents[1]
    return [sdk, sdk.with_name("worker_child.py"), *map(Path, folders)]


@lru_cache(maxsize=4096)
def is_own(path: str) -> bool:
    return Path(path).is_absolute() and not any(Path(path).is_relative_to(each) for each in installation())


def own_file_of(module: object) -> str | None:
    """It reads no attribute, for which a lazy module would load."""
    file = getattr(module, "__dict__", {}).get("__file__")
    return file if isinstance(file, str) and is_own(file) else None


def describe_process() -> dict[str, object]:
    """What the worker needs in order to start this interpreter again in a sandbox, and to reload the agents."""
    files = set(map(own_file_of, list(sys.modules.values())))
    return {
        "executable": sys.executable,
        "installation": [str(each) for each in installation()],
        "modules": sorted(file for file in files if file and Path(file).is_file()),
    }


def place_of(error: BaseException) -> Place | None:
    """The last line of the user's own code that led to an error."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno and is_own(error.filename):
        return error.filename, error.lineno
    return _innermost(traceback.extract_tb(error.__traceback__))


def place_of_main_thread() -> Place | None:
    return _innermost(traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0]))


def _innermost(stack: traceback.StackSummary) -> Place | None:
    return next(((frame.filename, frame.lineno or 1) for frame in reversed(stack) if is_own(frame.filename)), None)
