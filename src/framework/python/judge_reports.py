"""Telling the judge how each test went."""

from __future__ import annotations

import ast
import atexit
import contextlib
import json
import linecache
import os
import re
import signal
import sys
import traceback
from types import FrameType
from typing import NoReturn

HERE = os.getcwd() + os.sep
LONGEST_TEXT = 8000
MOST_FRAMES = 60
# Of CPU time, between two looks at where a test has got to.
BUSY_SECONDS = 0.3
EQUALITIES = re.compile(r"assert(|List|Tuple|Dict|Set|Sequence|MultiLine)Equals?")
EXPECTED_NAME = re.compile(r"expect|want|correct|^ref|solution|^exp(_|$)", re.IGNORECASE)

Report = dict[str, object]


class Judge:
    """Made before any of the student's code runs, which then finds stdin at its end."""

    def __init__(self) -> None:
        lines = sys.stdin.buffer.read().decode().splitlines()
        self._secret, self._wanted = lines[0], set(lines[1:])
        self._stream, self._is_telling = os.fdopen(os.dup(1), "wb"), False
        if sys.platform != "win32":
            signal.signal(signal.SIGVTALRM, self._tell_place)
            signal.setitimer(signal.ITIMER_VIRTUAL, BUSY_SECONDS, BUSY_SECONDS)
            atexit.register(signal.setitimer, signal.ITIMER_VIRTUAL, 0)

    def _tell_place(self, _signal: int, frame: FrameType | None) -> None:
        """So that the judge knows the line of a loop that it has to stop."""
        try:
            if frame and not self._is_telling:
                places = [(one.f_code.co_filename, line) for one, line in traceback.walk_stack(frame)]
                self._write({"event": "busy", "frames": own_places(places)})
        except Exception:
            # The test may have used up the stack, or put mocks in place of what this needs.
            return

    def _write(self, event: Report) -> None:
        self._is_telling = True
        try:
            line = json.dumps(event, ensure_ascii=False)
            self._stream.write(f"\n{self._secret} {line}\n".encode(errors="replace"))
            self._stream.flush()
        finally:
            self._is_telling = False

    def wants(self, test: str) -> bool:
        return not self._wanted or test in self._wanted

    def wants_any_of(self, suite: str) -> bool:
        return not self._wanted or any(test.startswith(suite + ".") for test in self._wanted)

    def tell(self, event: str, name: str = "", report: Report | None = None) -> None:
        for stream in (sys.stdout, sys.__stdout__):
            with contextlib.suppress(Exception):
                stream.flush()  # type: ignore[union-attr]
        self._write({"event": event, "name": name, **(report or {})})
        # The memory may still be full. The judge starts another process for the tests that it has asked for.
        if self._wanted and report and report["status"] == "error" and "MemoryError" in str(report["message"]):
            os._exit(0)

    def finish(self) -> NoReturn:
        self.tell("done")
        os._exit(0)


def one_line(name: str) -> str:
    """As the list of tests can hold it, where two spaces and `#` start a note. Different names stay so."""
    printable = "".join(one if one.isprintable() else ascii(one)[1:-1] for one in name)
    return printable.replace("  #", r" \x20#").strip()


def frames(error: BaseException) -> list[Report]:
    """Innermost first. Of a deep recursion, both ends."""
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    return own_places(places[::-1])


def own_places(places: list[tuple[str, int]]) -> list[Report]:
    distinct = dict.fromkeys(places)
    real = [(os.path.abspath(file), line) for file, line in distinct if line and not file.startswith("<")]
    own = [(file.replace(os.sep, "/"), line) for file, line in real if file.startswith(HERE)]
    return [{"file": file, "line": line} for file, line in own[:MOST_FRAMES]]


def words(error: BaseException) -> str:
    try:
        said = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        said = ""
    return said.replace(HERE, "")[:LONGEST_TEXT]


def thrown(error: BaseException) -> Report:
    status = "exited" if isinstance(error, SystemExit) else "unbuilt" if isinstance(error, SyntaxError) else "error"
    message = f"{type(error).__name__}: {words(error)}".removesuffix(": ")
    return {"status": status, "message": message, "frames": frames(error)}


def failed(error: BaseException, compared: tuple[object, object] | None = None) -> Report:
    """`compared` holds the two sides of an `==` that did not hold."""
    report: Report = {"status": "failed", "message": words(error), "frames": frames(error)}
    place = None
    for frame, line in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        if "__unittest" not in frame.f_globals:
            place = (code.co_filename, line)
        elif EQUALITIES.fullmatch(code.co_name):
            first, second = (frame.f_locals[name] for name in code.co_varnames[1:3])
            compared = (first, second)
            # The author's own words would be lost below unittest's diff.
            headline, own = words(error).partition("\n")[0], frame.f_locals.get("msg")
            if own and str(own) not in headline:
                report["message"] = f"{headline} : {own}"
            break
    if compared and place:
        with contextlib.suppress(Exception):
            got, expected = reversed(compared) if expects_first(*place) else compared
            report["got"], report["expected"] = shown(got, expected), shown(expected, got)
    return report


def shown(value: object, other: object) -> str:
    import pprint

    if isinstance(value, str) and isinstance(other, str) and "\n" in value + other:
        return value[:LONGEST_TEXT]
    return pprint.pformat(value, width=70)[:LONGEST_TEXT]


def syntax_tree(file: str) -> ast.Module:
    return ast.parse("".join(linecache.getlines(file)))


def expects_first(file: str, line: int) -> bool:
    """Authors write the expected value on either side. It is the one that looks less like a result."""

    def likeness(side: ast.expr) -> int:
        names = [node.id for node in ast.walk(side) if isinstance(node, ast.Name)]
        if not names or any(EXPECTED_NAME.search(name) for name in names):
            return 1
        return -any(isinstance(node, ast.Call) for node in ast.walk(side))

    for node in ast.walk(syntax_tree(file)):
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
        elif isinstance(node, ast.Call) and EQUALITIES.fullmatch(getattr(node.func, "attr", "")):
            sides = node.args
        else:
            continue
        if node.lineno <= line <= (node.end_lineno or line) and len(sides) > 1:
            return likeness(sides[0]) > likeness(sides[1])
    return False
