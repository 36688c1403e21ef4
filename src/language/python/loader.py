"""The module `submission`: a student's file, run with its input, output and exits disarmed.

Each top-level statement runs by itself, so one that needs input, exits or fails costs only itself.
"""

from __future__ import annotations
import __future__

import ast
import contextlib
import inspect
import os
import re
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from typing import Any, NoReturn

FOLDER = os.path.dirname(os.path.abspath(__file__))
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
# A statement that has met the end of the input this often is waiting for more.
MOST_READS = 50
# A top-level `main()` may fill a table, or never end. Steps are counted, so that timing decides nothing.
MOST_STEPS = 300_000
# Turned on as a repair, so that a case that then fails is tried without it.
LIMITS_MAIN = False


class Abandoned(BaseException):
    """Ends a top-level statement that would not end by itself."""


class Loading:
    is_running = False
    reads = 0
    # A stream closes its file when it is dropped.
    replaced_streams: tuple[object, ...] = ()
    # Why a variable was not set, by its file and its name.
    failures: dict[tuple[str, str], BaseException] = {}


class DisarmedInput:
    """Empty during the load and the real stream afterwards, even through `read = sys.stdin.readline`."""

    def __init__(self, real: object, nothing: str | bytes) -> None:
        self._real, self._nothing = real, nothing

    def __getattr__(self, name: str) -> object:
        real = getattr(self._real, name)
        if name in ("buffer", "raw"):
            return DisarmedInput(real, b"")
        if name == "detach":
            return lambda: self.buffer
        if name in ("close", "reconfigure"):
            return disarmed(real, lambda: None)
        if name in ("read", "read1", "readline", "readlines"):
            return disarmed(real, lambda: self._end_of_input(name))
        return real

    def _end_of_input(self, method: str) -> object:
        Loading.reads += 1
        if Loading.reads > MOST_READS:
            raise Abandoned
        return [] if method == "readlines" else self._nothing

    def __iter__(self) -> Iterator[object]:
        return self

    def __next__(self) -> object:
        line = disarmed(getattr(self._real, "readline"), lambda: self._end_of_input(""))()  # noqa: B009
        if not line:
            raise StopIteration
        return line


def disarmed(real: Callable[..., object], stand_in: Callable[[], object]) -> Callable[..., object]:
    return lambda *args, **named: stand_in() if Loading.is_running else real(*args, **named)


def flush(*streams: object) -> None:
    for stream in streams:
        with contextlib.suppress(Exception):
            getattr(stream, "flush")()  # noqa: B009


@contextlib.contextmanager
def all_disarmed() -> Iterator[None]:
    """Output is turned off below Python's streams, so that `write = sys.stdout.write` works later."""
    stdin, stdout, stderr = sys.stdin, sys.stdout, sys.stderr
    flush(stdout, stderr)
    saved = [os.dup(number) for number in range(3)]
    with open(os.devnull, "r+b") as nothing:
        for number in range(3):
            os.dup2(nothing.fileno(), number)
    functions = [(time, "sleep", time.sleep, lambda: None), (os, "_exit", os._exit, sys.exit)]
    for module, name, real, stand_in in functions:
        setattr(module, name, disarmed(real, stand_in))
    sys.stdin = DisarmedInput(stdin, "")
    sys.meta_path.insert(sys.meta_path.index(PathFinder), StudentModules)
    Loading.is_running = True
    try:
        yield
    finally:
        Loading.is_running = False
        sys.meta_path.remove(StudentModules)
        for module, name, real, _ in functions:
            setattr(module, name, real)
        flush(sys.stdout, sys.stderr, stdout, stderr)
        for number, copy in enumerate(saved):
            os.dup2(copy, number)
            os.close(copy)
        Loading.replaced_streams = (sys.stdin, sys.stdout)
        sys.stdin = stdin
        if not is_standard_output(sys.stdout):
            sys.stdout = stdout


def is_standard_output(stream: object) -> bool:
    with contextlib.suppress(Exception):
        return bool(getattr(stream, "fileno")() == 1)  # noqa: B009
    return False


@contextlib.contextmanager
def limited_steps() -> Iterator[None]:
    steps = iter(range(MOST_STEPS))

    def count(*_: object) -> Any:  # noqa: ANN401
        if next(steps, None) is None:
            raise Abandoned
        return count

    before = set(threading.enumerate())
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(None)
        # `threading.Thread(target=main).start()` must not read the driver's input.
        for thread in set(threading.enumerate()) - before:
            thread.join(1)


def names(statement: ast.stmt, use: type[ast.expr_context]) -> set[str]:
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def let_abandoned_pass(tree: ast.Module) -> None:
    """A bare `except:` around `input()` would ask again for ever."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            passing = ast.ExceptHandler(ast.Name("__abandoned__", ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, ast.copy_location(passing, node.handlers[0]))
    ast.fix_missing_locations(tree)


def run_statements(path: str, module: types.ModuleType) -> None:
    with open(path, "rb") as source:
        tree = ast.parse(source.read(), path)
    let_abandoned_pass(tree)
    vars(module).update(__abandoned__=Abandoned, __doc__=ast.get_docstring(tree, clean=False))
    flags, has_failed = 0, False
    # The variables that a failed statement should have set.
    unset: set[str] = set()
    for statement in tree.body:
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            continue
        code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        is_definition = isinstance(statement, DEFINITIONS)
        used = set() if is_definition else names(statement, ast.Load)
        may_not_end = ("main" in used and (LIMITS_MAIN or has_failed)) or bool(used & unset)
        may_not_end |= has_failed and isinstance(statement, ast.While)
        Loading.reads = 0
        try:
            with limited_steps() if may_not_end else contextlib.nullcontext():
                exec(code, vars(module))
            unset -= names(statement, ast.Store)
        except (Exception, SystemExit, Abandoned) as error:
            needs_input = isinstance(error, (EOFError, SystemExit, Abandoned))
            if is_definition and not needs_input and not (has_failed and isinstance(error, NameError)):
                raise
            has_failed = True
            cause = next((Loading.failures[path, name] for name in sorted(used & unset)), error)
            Loading.failures.update({(path, name): cause for name in names(statement, ast.Store)})
            unset |= names(statement, ast.Store)


class StudentModules(SourceFileLoader):
    """The student's other files are run in the same way."""

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None, target: types.ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin and spec.origin.startswith(FOLDER + os.sep) and spec.origin.endswith(".py"):
            spec.loader = cls(name, spec.origin)
        return spec

    def exec_module(self, module: types.ModuleType) -> None:
        run_statements(self.path, module)


class Submission(types.ModuleType):
    def __getattr__(self, name: str) -> NoReturn:
        if not Loading.is_running and not name.startswith("__"):
            refuse(name, name, "")
        raise AttributeError(f"module 'submission' has no attribute '{name}'")


student = Submission("student")


def load(name: str, package: str) -> None:
    path = os.path.join(FOLDER, name)
    student.__file__, student.__package__ = path, package
    sys.modules["judge_loader"] = sys.modules[__name__]
    sys.modules["student"] = sys.modules["submission"] = student
    # The student's other files may import this one.
    stem = os.path.basename(name).removesuffix(".py")
    if stem not in getattr(sys, "stdlib_module_names", ()):
        sys.modules.setdefault(stem, student)
    sys.path.insert(1, os.path.dirname(path))
    sys.excepthook = explain
    with all_disarmed():
        run_statements(path, student)
    # `from submission import *` is to give every function.
    vars(student).pop("__all__", None)


def refuse(name: str, call: str, found: str) -> NoReturn:
    """Ends as a driver does when a function is missing, with the driver's `requires:` comment for it."""
    with open(sys.argv[0], encoding="utf-8", errors="replace") as driver:
        stated = re.search(rf"requires: *(.*\b{re.escape(name)}\b *\(.*)", driver.read())
    print(f"\nmissing: {stated[1] if stated else call}", file=sys.stderr)
    if found:
        print(f"found: {found}", file=sys.stderr)
    sys.stderr.flush()
    os._exit(113)


def signatures(owner: object) -> dict[str, str]:
    functions = {name: value for name, value in vars(owner).items() if inspect.isfunction(value)}
    return {name: f"{name}{inspect.signature(value)}" for name, value in functions.items()}


def explain(kind: type[BaseException], error: BaseException, trace: types.TracebackType | None) -> None:
    """A call that fails before it enters the student's file has met a wrong signature or a missing method."""
    frames = traceback.extract_tb(trace)
    if frames and all(frame.filename != student.__file__ for frame in frames):
        call = re.match(r"(?:(\w+)\.)?(\w+)\(\) (takes|missing|got)", str(error))
        if kind is TypeError and call:
            found = signatures(vars(student).get(call[1], student)).get(call[2])
            if found:
                refuse(call[2], frames[-1].line or call[2], found)
        method = re.match(r"'(\w+)' object has no attribute '(\w+)'", str(error))
        if kind is AttributeError and method and inspect.isclass(vars(student).get(method[1])):
            refuse(method[2], f"{method[1]}.{method[2]}", "")
    sys.__excepthook__(kind, error, trace)
