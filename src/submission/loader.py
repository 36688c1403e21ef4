"""The module `submission`: a student's definitions, without their own main program."""

from __future__ import annotations
import __future__ as _future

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
_DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef)


def _names(statement: _ast.stmt) -> set[str]:
    return {getattr(node, "id", getattr(node, "attr", "")) for node in _ast.walk(statement)}


def _assigned(statement: _ast.stmt) -> set[str]:
    names = (node for node in _ast.walk(statement) if isinstance(node, _ast.Name))
    return {name.id for name in names if isinstance(name.ctx, _ast.Store)}


def _interactive(tree: _ast.Module) -> set[str]:
    """The names that lead to reading input or to ending the program."""
    users: dict[str, list[str]] = {}
    for node in tree.body:
        if isinstance(node, (_ast.FunctionDef, _ast.AsyncFunctionDef)):
            for name in _names(node):
                users.setdefault(name, []).append(node.name)
    found: set[str] = set()
    unread = ["input", "stdin", "main", "exit", "quit"]
    while unread:
        found.add(name := unread.pop())
        unread += users.pop(name, [])
    return found


def _load(name: str) -> None:
    path = _os.path.join(_os.path.dirname(__file__), name)
    with open(path, "rb") as source:
        tree = _ast.parse(source.read(), path)
    _student.__file__ = path
    _sys.modules["student"] = _student
    _sys.path.insert(1, _os.path.dirname(path))
    _sys.excepthook = _explain
    skipped, flags = _interactive(tree), 0
    for statement in tree.body:
        code = compile(_ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & _future.annotations.compiler_flag
        if isinstance(statement, (*_DEFINITIONS, _ast.Import, _ast.ImportFrom)):
            exec(code, vars(_student))
        elif _names(statement) & skipped:
            skipped |= _assigned(statement)
        else:
            # The student's own trials may print, or fail.
            with _contextlib.redirect_stdout(_io.StringIO()), _contextlib.suppress(Exception, SystemExit):
                exec(code, vars(_student))


def _refuse(name: str, call: str, found: str) -> _typing.NoReturn:
    """Ends as a driver does when a function is missing, with the driver's `requires:` comment for it."""
    with open(_sys.argv[0], encoding="utf-8", errors="replace") as driver:
        stated = _re.search(rf"requires: *(.*\b{_re.escape(name)}\b *\(.*)", driver.read())
    print(f"\nmissing: {stated[1] if stated else call}", file=_sys.stderr)
    if found:
        print(f"found: {found}", file=_sys.stderr)
    _sys.stderr.flush()
    _os._exit(113)


def _signatures(owner: object) -> dict[str, str]:
    functions = {name: value for name, value in vars(owner).items() if _inspect.isfunction(value)}
    return {name: f"{name}{_inspect.signature(value)}" for name, value in functions.items()}


def _explain(kind: type[BaseException], error: BaseException, trace: _types.TracebackType | None) -> None:
    """A call that fails before it enters the student's file has met a wrong signature or a missing method."""
    frames = _traceback.extract_tb(trace)
    if frames and all(frame.filename != _student.__file__ for frame in frames):
        call = _re.match(r"(?:(\w+)\.)?(\w+)\(\) (takes|missing|got)", str(error))
        if kind is TypeError and call:
            found = _signatures(getattr(_student, call[1] or "", _student)).get(call[2])
            if found:
                _refuse(call[2], frames[-1].line or call[2], found)
        method = _re.match(r"'(\w+)' object has no attribute '(\w+)'", str(error))
        if kind is AttributeError and method and _inspect.isclass(getattr(_student, method[1], None)):
            _refuse(method[2], f"{method[1]}.{method[2]}", "")
    _sys.__excepthook__(kind, error, trace)


def __getattr__(name: str) -> object:
    if name == "__all__":
        return [own for own in vars(_student) if not own.startswith("_")]
    if not hasattr(_student, name) and not name.startswith("__"):
        _refuse(name, name, "")
    return getattr(_student, name)
