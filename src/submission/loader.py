"""The module `submission`: a student's definitions, without their own main program."""

import ast as _ast
import contextlib as _contextlib
import inspect as _inspect
import io as _io
import os as _os
import re as _re
import sys as _sys
import traceback as _traceback
import types as _types
import typing as _typing

_student = _types.ModuleType("student")
_DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef, _ast.Import, _ast.ImportFrom)


def _talks_to_the_user(statement: _ast.stmt) -> bool:
    names = {getattr(node, "id", getattr(node, "attr", "")) for node in _ast.walk(statement)}
    return isinstance(statement, _ast.While) or bool(names & {"input", "stdin", "main", "exit", "quit"})


def _load(name: str) -> None:
    path = _os.path.join(_os.path.dirname(__file__), name)
    with open(path, "rb") as source:
        tree = _ast.parse(source.read(), path)
    _student.__file__ = path
    _sys.modules["student"] = _student
    _sys.path.insert(1, _os.path.dirname(path))
    _sys.excepthook = _explain
    keyboard, _sys.stdin = _sys.stdin, _io.StringIO()
    with _contextlib.redirect_stdout(_io.StringIO()):
        for statement in tree.body:
            code = compile(_ast.Module([statement], []), path, "exec")
            if isinstance(statement, _DEFINITIONS):
                exec(code, vars(_student))
            elif not _talks_to_the_user(statement):
                # It may build on a line that was skipped.
                with _contextlib.suppress(Exception, SystemExit):
                    exec(code, vars(_student))
    _sys.stdin = keyboard


def _refuse(missing: str, found: str) -> _typing.NoReturn:
    print(f"missing: {missing}", file=_sys.stderr)
    if found:
        print(f"found: {found}", file=_sys.stderr)
    _sys.stderr.flush()
    _os._exit(113)


def _signatures() -> dict[str, str]:
    functions = {name: value for name, value in vars(_student).items() if _inspect.isfunction(value)}
    return {name: f"{name}{_inspect.signature(value)}" for name, value in functions.items()}


def _explain(kind: type[BaseException], error: BaseException, trace: _typing.Optional[_types.TracebackType]) -> None:
    """A call that fails before it enters the student's file has met a wrong signature."""
    entered = any(frame.filename == _student.__file__ for frame in _traceback.extract_tb(trace))
    call = _re.match(r"(\w+)\(\) (takes|missing|got)", str(error))
    if kind is TypeError and call and not entered and call[1] in _signatures():
        _refuse(_traceback.extract_tb(trace)[-1].line or call[1], _signatures()[call[1]])
    _sys.__excepthook__(kind, error, trace)


def __getattr__(name: str) -> object:
    if name == "__all__":
        return [own for own in vars(_student) if not own.startswith("_")]
    if not hasattr(_student, name) and not name.startswith("__"):
        _refuse(name, ", ".join(_signatures().values()))
    return getattr(_student, name)
