"""Makes one call of the student's code, and reports what came of it."""

from __future__ import annotations

import ast
import builtins
import contextlib
import enum
import importlib
import inspect
import json
import os
import re
import sys
import traceback
import types
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

FOLDER = os.path.dirname(os.path.abspath(__file__))
REQUEST, REPORT = os.path.abspath(".judge-call"), os.path.abspath(".judge-report")
# Just past what the judge reads, so that it can say which limit was met.
DEEPEST, LONGEST = 205, 5 << 20
DESCRIBED_BY_REPR_MODULES = ("datetime", "fractions")


def report(*lines: str) -> None:
    with open(REPORT, "w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        file.write("\n".join(lines))


def refuse(word: str, detail: str) -> NoReturn:
    report(word, detail)
    sys.exit(0)


def fields_of(value: object) -> dict[str, object]:
    fields = dict(getattr(value, "__dict__", {}))
    for owner in reversed(type(value).__mro__):
        slots = (name for name, slot in vars(owner).items() if isinstance(slot, types.MemberDescriptorType))
        fields.update((name, getattr(value, name)) for name in slots if hasattr(value, name))
    return {re.sub(r"^_[A-Z]\w*?__", "", name): field for name, field in fields.items() if name[-2:] != "__"}


def scalar(value: Any) -> str | None:  # noqa: ANN401
    """By the built-in types' own methods, so that a subclass cannot speak for itself."""
    kind = type(value)
    if value is None or kind in (bool, range) or kind.__module__ in DESCRIBED_BY_REPR_MODULES:
        return repr(value)
    if isinstance(value, enum.Enum):
        return f"{kind.__name__}.{value.name}"
    if isinstance(value, (int, float)):
        return int.__repr__(value) if isinstance(value, int) else float.__repr__(value)
    if kind is complex:
        return f"complex({value.real!r}, {value.imag!r})"
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, (bytes, bytearray)):
        return repr(bytes(value))
    return f"Decimal('{value}')" if kind.__module__ == "decimal" else None


def listed(start: str, items: Iterable[tuple[str, object]], end: str, around: list[int]) -> Iterator[str]:
    yield start
    for label, item in items:
        # The time that this takes counts as the student's, and most long values are of numbers.
        if type(item) in (int, float):
            yield f"{label}{item!r},"
            continue
        yield label
        yield from pieces(item, around)
        yield ","
    yield end


def pieces(value: Any, around: list[int]) -> Iterator[str]:  # noqa: ANN401
    """`around` has the ids of the values that hold this one."""
    kind = type(value)
    if kind.__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
        kind = type(value)
    plain = scalar(value)
    if plain or id(value) in around or len(around) > DEEPEST:
        yield plain or "..."
        return
    around = [*around, id(value)]
    if isinstance(value, dict):
        yield "{"
        for key, item in value.items():
            # A bare name before a colon would be read as text.
            yield "("
            yield from pieces(key, around)
            yield from listed("):", [("", item)], "", around)
        yield "}"
    elif isinstance(value, tuple) and hasattr(kind, "_fields"):
        named = ((f"{name}=", item) for name, item in zip(kind._fields, value))
        yield from listed(f"tuple({kind.__name__}(", named, "))", around)
    elif isinstance(value, (list, tuple, set, frozenset)) or kind.__name__ == "deque":
        brackets = ("(", ")") if isinstance(value, tuple) else ("[", "]")
        start, end = ("set([", "])") if isinstance(value, (set, frozenset)) else brackets
        yield from listed(start, (("", item) for item in value), end, around)
    elif kind.__module__ == "builtins" or inspect.isclass(value) or not (fields_of(value) or is_own(kind)):
        yield f"<{json.dumps(kind.__name__)}>"
    else:
        named = ((f"{name}=", item) for name, item in fields_of(value).items())
        yield from listed(f"{kind.__name__}(", named, ")", around)


def written(value: object) -> str:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 2000))
    getattr(sys, "set_int_max_str_digits", int)(0)
    kept, length = [], 0
    for piece in pieces(value, []):
        kept.append(piece)
        length += len(piece)
        if length > LONGEST:
            break
    return "".join(kept)


def is_own(thing: object) -> bool:
    """Whether a module or a class is from the program's files."""
    module = thing if inspect.ismodule(thing) else sys.modules.get(getattr(thing, "__module__", ""))
    return str(getattr(module, "__dict__", {}).get("__file__")).startswith(FOLDER + os.sep)


def is_import(name: str, thing: object) -> bool:
    """A library's module or class. A call that leant on the reference's imports would fail other solutions."""
    if inspect.isclass(thing) and thing.__name__ == name:
        thing = sys.modules.get(thing.__module__)
        # `make_dataclass` and the like leave their own module's name on a class.
        return hasattr(thing, "__spec__") and name in vars(thing) and is_import(name, thing)
    # A folder with no __init__.py is a module with no file.
    return inspect.ismodule(thing) and not is_own(thing) and FOLDER not in str(vars(thing).get("__path__"))


def other_modules(main: types.ModuleType) -> dict[str, set[str]]:
    """The files beside the student's main one, each with the names that it defines."""
    (folder, own), modules = os.path.split(str(main.__file__)), {}
    for name in sorted(os.listdir(folder)):
        if name.endswith(".py") and not name.startswith("judge_") and name not in (own, "submission.py"):
            with open(os.path.join(folder, name), "rb") as file, contextlib.suppress(SyntaxError, ValueError):
                modules[name[:-3]] = {getattr(statement, "name", "") for statement in ast.parse(file.read()).body}
    return modules


class Scope(dict[str, Any]):
    """A call's own variables, then the student's names as they are now."""

    def __init__(self, modules: list[types.ModuleType]) -> None:
        super().__init__(__name__="call")
        self.modules = modules
        self.prefers_builtins = False

    def __missing__(self, name: str) -> object:
        for module in self.modules:
            if name not in vars(module) or is_import(name, vars(module)[name]):
                continue
            # A student's `list = []` does not take `list()` from the call.
            if not hasattr(builtins, name) or (callable(vars(module)[name]) and not self.prefers_builtins):
                return vars(module)[name]
        raise KeyError(name)

    def has(self, name: str) -> bool:
        with contextlib.suppress(KeyError):
            self[name]
            return True
        return False


def load(words: list[str]) -> Scope:
    """Loads the student's main file, and the others that the call needs."""
    main = importlib.import_module("submission")
    # The loader's own class ends the program at a missing name, and this driver has more to say.
    main.__class__ = types.ModuleType
    sys.excepthook = sys.__excepthook__
    scope, wanted = Scope([main]), set(words)
    for name, defined in other_modules(main).items():
        if name in wanted or any(not scope.has(word) for word in wanted & defined):
            with sys.modules["judge_loader"].all_disarmed():
                scope.modules.append(importlib.import_module(name))
    for module in scope.modules:
        name = os.path.basename(str(module.__file__))[:-3]
        if not scope.has(name) and not hasattr(builtins, name):
            scope[name] = module
    # `max(3, 4)` tests the student's own `max`. In `list(primes(9))`, `list` is not their menu's command.
    scope.prefers_builtins = any(scope.has(word) and callable(scope[word]) for word in wanted - set(vars(builtins)))
    return scope


def refuse_if_misshapen(error: BaseException, scope: Scope) -> None:
    """An error that arises before the student's code is entered may mean that a name or a parameter is missing."""
    frames = traceback.extract_tb(error.__traceback__)
    if frames[-1].filename != "<call>":
        return
    said, owner = str(error), getattr(error, "obj", None)
    name = re.match(r"name '(\w+)' is not defined|cannot import name '(\w+)'", said)
    if isinstance(error, (NameError, ImportError)) and name:
        refuse("missing", name[1] or name[2])
    name = re.search(r"has no attribute '(\w+)'$", said)
    if isinstance(error, AttributeError) and name and is_own(owner):
        refuse("missing", name[1])
    name = re.match(r"([\w.]+)\(\) (takes|missing \d+ required|got (an unexpected|multiple|some))", said)
    if isinstance(error, TypeError) and name:
        first, *inner = name[1].split(".")
        with contextlib.suppress(KeyError, AttributeError, ValueError, TypeError):
            function = scope[first]
            for part in inner:
                function = getattr(function, part)
            refuse("misfit", f"{name[1]}{inspect.signature(function)}")


def main() -> None:
    with open(REQUEST, encoding="utf-8") as file:
        request = json.load(file)
    os.remove(REQUEST)
    setup, call = ast.parse(request["setup"], "<call>"), ast.parse(f"({request['expression']}\n)", "<call>", "eval")
    scope = load(re.findall(r"\w+", f"{request['setup']} {request['expression']}"))
    nodes = [*ast.walk(call), *ast.walk(setup)]
    names = [node.id for node in nodes if isinstance(node, ast.Name)]
    # Python's own `sum` must not pass for the student's.
    if names and not any(map(scope.has, names)) and "import" not in request["setup"]:
        called = [node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)]
        refuse("missing", min(called or names, key=lambda name: hasattr(builtins, name)))
    for module in {"math", "collections", "itertools"}.intersection(names):
        if not scope.has(module):
            scope[module] = importlib.import_module(module)
    outcome = "setup-raised"
    try:
        exec(compile(setup, "<call>", "exec", dont_inherit=True), scope)
        outcome = "raised"
        value = eval(compile(call, "<call>", "eval", dont_inherit=True), scope)
        if inspect.iscoroutine(value):
            value = importlib.import_module("asyncio").run(value)
    except BaseException as error:
        refuse_if_misshapen(error, scope)
        report(outcome, "\t".join(kind.__name__ for kind in type(error).__mro__), str(error)[:2000])
        raise
    report("returned", written(value))


main()
