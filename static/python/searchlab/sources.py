"""Executes the user's sources, and serves their imports from the job's files or else the fallback course modules."""

import builtins
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, Final

SEARCH_FILE: Final = "<search>"
HEURISTIC_FILE: Final = "<heuristic>"
PROBLEM_FILE: Final = "<problem>"
RANDOM_SEED: Final = 0
COURSE_SOURCES: Final = {
    f"{package}{path.name}": (str(path), path.read_text(encoding="utf-8"))
    # The latest aima-python has its modules in a package.
    for package in ("", "aima/")
    for path in (Path(__file__).parent.parent / "course").glob("*.py")
}

# A file name and a one-based line.
type Location = tuple[str, int]

# The file names of the current job's sources.
user_files: Final[set[str]] = set()


@lru_cache(maxsize=32)
def compile_source(file_name: str, source: str) -> CodeType:
    return compile(source.removeprefix("\ufeff"), file_name, "exec", dont_inherit=True)


def find_location(frame: FrameType | None) -> Location | None:
    """Returns the location of the innermost user frame among `frame` and its callers."""
    while frame and frame.f_code.co_filename not in user_files:
        frame = frame.f_back
    return frame and (frame.f_code.co_filename, frame.f_lineno or frame.f_code.co_firstlineno)


def find_code(function: Callable[..., object]) -> CodeType | None:
    """Returns the code of `function`, looking through decorators and `functools.partial`."""
    inner = getattr(function, "__wrapped__", None) or getattr(function, "func", None)
    return find_code(inner) if inner else getattr(function, "__code__", None)


def find_definition(function: Callable[..., object]) -> Location | None:
    """Returns the first line of `function`, if the user wrote it."""
    code = find_code(function)
    return (code.co_filename, code.co_firstlineno) if code and code.co_filename in user_files else None


class SourceLoader:
    """The import finder and loader of one job."""

    def __init__(self, files: Sequence[tuple[str, str]]) -> None:
        self.sources = COURSE_SOURCES | {name: (name, source) for name, source in files}
        self.user_modules = [name.removesuffix(".py").partition("/")[0] for name, _ in files]
        self.modules: list[ModuleType] = []

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        loader: Any = self
        if f"{stem}.py" in self.sources:
            return ModuleSpec(name, loader, origin=f"{stem}.py")
        if any(path.startswith(f"{stem}/") for path in self.sources):
            return ModuleSpec(name, loader, origin=f"{stem}/__init__.py", is_package=True)
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        """Selects the default module type."""

    def exec_module(self, module: ModuleType) -> None:
        path = (module.__spec__ and module.__spec__.origin) or ""
        self.execute(module, *self.sources.get(path, (path, "")))

    def execute(self, module: ModuleType, file_name: str, source: str) -> None:
        self.modules.append(module)
        module.__file__ = file_name
        exec(compile_source(file_name, source), vars(module))

    def load_main(self, file_name: str, source: str) -> ModuleType:
        """Executes `source` as a new module, whose name is not `__main__`."""
        module = ModuleType(f"user_{file_name.strip('<>')}")
        sys.modules[module.__name__] = module
        random.seed(RANDOM_SEED)
        self.execute(module, file_name, source)
        return module


@contextmanager
def install_loader(files: Sequence[tuple[str, str]]) -> Iterator[SourceLoader]:
    """Makes `files` importable. On exit, discards the job's modules and its changes to `builtins` and `sys.path`."""
    loader = SourceLoader(files)
    original_builtins = dict(vars(builtins))
    original_path = list(sys.path)
    original_finders = list(sys.meta_path)
    shadowed_modules = {name: sys.modules.pop(name) for name in loader.user_modules if name in sys.modules}
    user_files.update((SEARCH_FILE, HEURISTIC_FILE, PROBLEM_FILE), (name for name, _ in files))
    sys.meta_path.insert(0, loader)
    try:
        yield loader
    finally:
        vars(builtins).update(original_builtins)
        for name in vars(builtins).keys() - original_builtins:
            delattr(builtins, name)
        sys.path[:] = original_path
        sys.meta_path[:] = original_finders
        for module in loader.modules:
            sys.modules.pop(getattr(module, "__name__", ""), None)
            vars(module).clear()
        sys.modules.update(shadowed_modules)
        user_files.clear()
