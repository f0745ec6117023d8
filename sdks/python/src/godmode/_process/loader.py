"""Imports an agent's file, and finds its agents."""

import importlib.util
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, FileFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from .._runtime.own_code import is_own
from .._values.recorded_errors import message_of
from ..definition import AGENTS_OF_MODULE, Agent


class _OwnModuleLoader(SourceFileLoader):
    def path_stats(self, path: str) -> NoReturn:
        # No bytecode is cached. It would pass for current after an edit of the same length in the same second.
        raise OSError


def load(file: Path, project: Path) -> list[Agent[object, object]]:
    """Gives the agents that the file makes. It may import the modules beside it, and those of `project`."""

    def finder_for(folder: str) -> FileFinder:
        if not Path(folder).is_dir() or not is_own(folder):
            raise ImportError
        return FileFinder(folder, (ExtensionFileLoader, EXTENSION_SUFFIXES), (_OwnModuleLoader, [".py"]))

    sys.path_hooks.insert(0, finder_for)
    sys.path_importer_cache.clear()
    top = file
    while (top.parent / "__init__.py").exists():
        top = top.parent
    # Last, so that an agent in email.py hides no library.
    sys.path += dict.fromkeys(str(each) for each in (file.parent, top.parent, project) if str(each) not in sys.path)
    return list(getattr(_import(file, top), AGENTS_OF_MODULE, ()))


def _import(file: Path, top: Path) -> ModuleType:
    """Under its own name if that is free, so that other modules which import it share it."""
    name = top.stem.replace(".", "_")
    source = top / "__init__.py" if top.is_dir() else top
    found = None if name in sys.modules else importlib.util.find_spec(name)
    if not found or found.origin != str(source):
        name = f"{name}_" if found or name in sys.modules else name
        spec = importlib.util.spec_from_file_location(name, source, loader=_OwnModuleLoader(name, str(source)))
        assert spec and spec.loader
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    below = file.with_suffix("").relative_to(top).parts if top.is_dir() else ()
    return importlib.import_module(".".join((name, *below)).removesuffix(".__init__"))


def explain(error: BaseException) -> str:
    """Why a file did not load."""
    message = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else message_of(error)}"
    if isinstance(error, ModuleNotFoundError):
        return f"{message}. Install it for {sys.executable}, or name another interpreter in GODMODE_PYTHON."
    return message
