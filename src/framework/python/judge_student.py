"""Importing the student's code, so that what it lacks costs only the tests that use it."""

from __future__ import annotations

import ast
import builtins
import importlib.util
import os
import re
import sys
import types
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from typing import Any, NoReturn

from judge_reports import Report, frames, syntax_tree, thrown

FOLDER = os.getcwd()
# The loader that drivers use.
LOADER = importlib.import_module("judge_loader")
MAY_READ_OR_EXIT = re.compile(rb"input|stdin|exit|quit")
REAL_INPUT, REAL_STDIN = builtins.input, sys.stdin


class State:
    instructor_files: frozenset[str] = frozenset()
    # Their files, by the names that import them. No module or package of the student's stands in for one.
    instructor_modules: dict[str, str] = {}
    is_collecting = True
    has_missing = False
    # Of what the running test has used and the student lacks. The test may have caught the exception.
    lack: Report | None = None


class Lacking(BaseException):
    """No `except Exception` in a test takes this for the error that it waits for."""


class Missing:
    """Stands for what a test file imports in vain."""

    def __init__(self, report: Report) -> None:
        self._report, State.has_missing = report, True

    def _use(self, *_args: object, **_named: object) -> Missing:
        # A table of parameters may be built from it.
        return self if State.is_collecting else self._fail()

    def _fail(self, *_args: object) -> NoReturn:
        State.lack = State.lack or self._report
        raise Lacking

    def __getattr__(self, name: str) -> Missing:
        # Frameworks look at every global of a test file.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return self._use()

    def __eq__(self, other: object) -> bool:
        return self is other if State.is_collecting else self._fail()

    __hash__ = object.__hash__
    __call__ = __getitem__ = _use
    __iter__ = __instancecheck__ = __mro_entries__ = _fail


def is_students(file: str | None) -> bool:
    return bool(file and file.startswith(FOLDER + os.sep) and file not in State.instructor_files)


class StudentModules(SourceFileLoader):
    """A statement at the top of a module that reads input, exits or fails costs only itself."""

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None, target: types.ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if not (spec and spec.origin and is_students(spec.origin) and spec.origin.endswith(".py")):
            return None
        if (own := State.instructor_modules.get(name, spec.origin)) != spec.origin:
            return importlib.util.spec_from_file_location(name, own)
        spec.loader = cls(name, spec.origin)
        return spec

    def exec_module(self, module: types.ModuleType) -> None:
        # A test may import a script to run it, on input of its own.
        is_fed = builtins.input is not REAL_INPUT or sys.stdin is not REAL_STDIN
        if LOADER.Loading.is_running:
            LOADER.run_statements(self.path, module)
        elif is_fed or not (State.is_collecting or MAY_READ_OR_EXIT.search(self.get_data(self.path))):
            super().exec_module(module)
        else:
            with LOADER.all_disarmed():
                LOADER.run_statements(self.path, module)


def has_a_way_out(file: str, line: int) -> bool:
    """Whether the test file has its own answer to an import that fails there."""
    return any(
        isinstance(node, ast.Try)
        and node.body[0].lineno <= line <= (node.body[-1].end_lineno or line)
        and not all(isinstance(handler.body[-1], ast.Raise) for handler in node.handlers)
        for node in ast.walk(syntax_tree(file))
    )


def failure_to_set(name: str, file: str | None) -> Report | None:
    """The error of the top-level statement that should have given a module this name."""
    error = LOADER.Loading.failures.get((file, name))
    return thrown(error) if isinstance(error, Exception) else None


def lacks(name: str, module: types.ModuleType) -> Report:
    import difflib

    if failure := failure_to_set(name, module.__file__):
        return failure
    near = difflib.get_close_matches(name, [own for own in vars(module) if not own.startswith("__")], 1)
    return {"status": "unbuilt", "lacks": name, "near": near[0] if near else None}


def import_for_tests(
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
    real: Any = builtins.__import__,  # noqa: ANN401
) -> object:
    file = (globals or {}).get("__file__")
    if file not in State.instructor_files or not State.is_collecting:
        return real(name, globals, locals, fromlist, level)
    line, wanted = sys._getframe(1).f_lineno, fromlist or ()
    try:
        module = real(name, globals, locals, fromlist, level)
    except Exception as error:
        report = of_error(error)
        is_absent = isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}.")
        is_own_fault = any(is_students(str(frame["file"])) for frame in frames(error))
        if "*" in wanted or not (is_absent or is_own_fault) or has_a_way_out(file, line):
            raise
        absence = {"status": "unbuilt", "imports": getattr(error, "name", name), "message": report.get("message")}
        return Missing(absence if is_absent else report)
    if not is_students(getattr(module, "__file__", None)):
        return module
    absent = [one for one in wanted if one != "*" and not hasattr(module, one)]
    if not absent or has_a_way_out(file, line):
        return module
    found = {one: Missing(lacks(one, module)) if one in absent else getattr(module, one) for one in wanted}
    return types.SimpleNamespace(**found)


def of_error(error: BaseException) -> Report:
    if isinstance(error, Lacking) and State.lack:
        return State.lack
    owner, name = getattr(error, "obj", None), getattr(error, "name", None)
    if isinstance(error, AttributeError) and name and isinstance(owner, types.ModuleType):  # noqa: SIM102
        if is_students(getattr(owner, "__file__", None)):
            return {**lacks(name, owner), "frames": frames(error)}
    unset = re.match(r"name '(\w+)' is not defined", str(error)) if type(error) is NameError else None
    files = [str(frame["file"]) for frame in frames(error)]
    return (unset and files and failure_to_set(unset[1], files[0])) or thrown(error)


def with_lacks(report: Report, test: object) -> Report:
    """A test that names or uses what is missing has not passed, whatever it made of that."""
    lack, State.lack = State.lack, None
    test = getattr(test, "__func__", test)
    while hasattr(test, "__wrapped__"):
        test = test.__wrapped__
    if State.has_missing and isinstance(test, types.FunctionType):
        import dis

        names = (step.argval for step in dis.get_instructions(test) if step.opname == "LOAD_GLOBAL")
        values = map(test.__globals__.get, names)
        lack = lack or next((value._report for value in values if type(value) is Missing), None)
    return lack if lack and report["status"] != "skipped" else report


def import_root(folder: str) -> str:
    """The folder from which a file in this one is imported, with its packages' names."""
    while folder != FOLDER and os.path.isfile(os.path.join(folder, "__init__.py")):
        folder = os.path.dirname(folder)
    return folder


def extend_import_path(main: str) -> None:
    """The student's other folders come last, so that a stray statistics.py hides no library."""
    tests = sorted({os.path.dirname(file) for file in State.instructor_files})
    own = {import_root(folder) for folder, _, files in os.walk(FOLDER) if any(it.endswith(".py") for it in files)}
    others = sorted(own, key=lambda folder: (folder.count(os.sep), folder))
    sys.path[:] = dict.fromkeys([*tests, import_root(os.path.dirname(main)), FOLDER, *sys.path, *others])


def instructor_modules(files: list[str], provided: list[str]) -> dict[str, str]:
    """Provided files are imported from the working folder, and the tests' from each of their folders too."""
    places = [("", file) for file in provided if os.path.basename(file) != "__init__.py"]
    folders = sorted({"", *(os.path.join(os.path.dirname(file), "") for file in files)})
    places += [(folder, file) for folder in folders for file in files if file.startswith(folder)]
    return {
        file.removeprefix(folder).removesuffix(".py").removesuffix("/__init__").replace("/", "."): os.path.abspath(file)
        for folder, file in places
        if file.endswith(".py")
    }


def prepare(main: str, instructor_files: list[str], provided: list[str]) -> None:
    State.instructor_files = frozenset(map(os.path.abspath, instructor_files))
    State.instructor_modules = instructor_modules(instructor_files, provided)
    extend_import_path(os.path.abspath(main))
    sys.meta_path.insert(sys.meta_path.index(PathFinder), StudentModules)
    builtins.__import__ = import_for_tests  # type: ignore[assignment]
