"""Runs versions of one student's program. Its arguments are those that the interpreter would have had.

A version's edits are made as a file is compiled. Given many versions, it forks for each when it
meets the first of the student's files, so that they share the time that Python and a framework take to start.
"""

import atexit
import builtins
import contextlib
import functools
import gc
import io
import json
import os
import re
import signal
import sys
import types
from typing import Any

FOLDER = os.path.dirname(os.path.abspath(__file__))
MARK = re.compile(rb"\n# judge-file (\d+)\n$")
OUT_OF_STEPS = 124
MOST_STEPS = int(os.environ["JUDGE_STEPS"])
# For what takes long in a single step, such as a huge power.
MOST_SECONDS = 1.5 + MOST_STEPS / 1e6
# A driver replaces some of these for a while.
COMPILE, EXIT, SET_TRACE, OPEN = builtins.compile, os._exit, sys.settrace, builtins.open


def read(path: str) -> bytes:
    with OPEN(path, "rb") as file:
        return file.read()


FILES: list[dict[str, Any]] = json.loads(read(os.path.join(FOLDER, "judge_variants.json")))


def marked_file(source: bytes) -> "dict[str, Any] | None":
    mark = MARK.search(source[-40:])
    return FILES[int(mark[1])] if mark else None


class Watcher:
    """Counts the student's lines as they run, and for a negative version reports them."""

    def __init__(self, version: int, reports: int) -> None:
        self.version, self.reports, self.steps = version, reports, 0
        self.own: dict[str, dict[str, Any]] = {}
        self.has_run: set[tuple[str, int]] = set()
        self.is_marked = False
        self.stdout = sys.stdout
        if version == -2:
            sys.stdout = self
        vars(sys)["settrace"] = lambda function: SET_TRACE(function or self.enter)
        SET_TRACE(self.enter)

    def enter(self, frame: types.FrameType, _event: str, _argument: object) -> Any:  # noqa: ANN401
        return self.step if frame.f_code.co_filename in self.own else None

    def step(self, frame: types.FrameType, event: str, _argument: object) -> Any:  # noqa: ANN401
        self.steps += 1
        if self.steps > MOST_STEPS:
            EXIT(OUT_OF_STEPS)
        if self.version < 0:
            self.is_marked &= event != "line"
            line = (frame.f_code.co_filename, frame.f_lineno)
            news = [] if line in self.has_run else self.sites(frame)
            self.has_run.add(line)
            if self.steps & (self.steps - 1) == 0:
                news.append(f"s{self.steps}")
            for item in news:
                os.write(self.reports, f"\x1e{item}\x1f".encode())
        return self.step

    def sites(self, frame: types.FrameType) -> "list[str]":
        sites = self.own[frame.f_code.co_filename]["sites"]
        return [str(site) for site, first, last in sites if first <= (frame.f_lineno or 0) <= last]

    def write(self, text: str) -> int:
        """In place of stdout's own: marks the text with the statement that prints it."""
        frame: types.FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename not in self.own:
            frame = frame.f_back
        if frame and not self.is_marked:
            self.is_marked = True
            self.stdout.write("".join(f"\x1e{site}\x1f" for site in self.sites(frame)[-1:]))
        return self.stdout.write(text)

    def __getattr__(self, name: str) -> object:
        return getattr(self.stdout, name)


class TypedInput(io.RawIOBase):
    """Gives a word at a time, as the judge types them, and notes how much was printed by then."""

    def __init__(self, text: bytes, waits: int) -> None:
        self.pieces, self.waits = re.findall(rb"[^\S\n]*\S{0,4096}[^\S\n]*\n?", text)[::-1], waits

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:  # noqa: ANN401
        sys.stdout.flush()
        os.write(self.waits, b"%d " % os.fstat(1).st_size)
        piece = self.pieces.pop() if self.pieces else b""
        buffer[: len(piece)] = piece
        return len(piece)


def scratch_file() -> int:
    descriptor = os.open(".judge-scratch", os.O_RDWR | os.O_CREAT | os.O_APPEND)
    os.remove(".judge-scratch")
    return descriptor


def stamps() -> "dict[str, tuple[int, int]]":
    return {it.name: (it.stat().st_mtime_ns, it.stat().st_size) for it in os.scandir() if it.is_file()}


class Sharing:
    """Holds the standard streams in files, so that each version can start from the same point in them."""

    def __init__(self) -> None:
        text = b"".join(iter(lambda: os.read(0, 1 << 16), b""))
        self.records = os.fdopen(os.dup(1), "wb")
        self.stdin, *self.outputs = (scratch_file() for _ in range(4))
        os.write(self.stdin, text)
        os.lseek(self.stdin, 0, os.SEEK_SET)
        for number, descriptor in enumerate([self.stdin, *self.outputs[:2]]):
            os.dup2(descriptor, number)
        if "JUDGE_TYPES" in os.environ:
            sys.stdin = io.TextIOWrapper(io.BufferedReader(TypedInput(text, self.outputs[2])), encoding="utf-8")

    def fork_each(self, versions: "list[int]") -> int:
        """Returns only in a child, with its version."""
        import resource  # Windows, where nothing is shared, has none.

        sys.stdout.flush()
        position = os.lseek(self.stdin, 0, os.SEEK_CUR)
        sizes = [os.fstat(output).st_size for output in self.outputs]
        given = {name: read(name) for name in stamps()}
        gc.freeze()
        for version in versions:
            before = stamps()
            child = os.fork()
            if child == 0:
                most = max(sizes) + int(os.environ["JUDGE_OUTPUT"])
                resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))
                signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
                signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
                return version
            status = os.waitpid(child, 0)[1]
            written = [name for name, stamp in stamps().items() if before.get(name) != stamp]
            self.record(os.WEXITSTATUS(status) if os.WIFEXITED(status) else OUT_OF_STEPS, written)
            for name in written:
                os.remove(name)
            for name in given.keys() - stamps().keys():
                with OPEN(name, "wb") as file:
                    file.write(given[name])
            os.lseek(self.stdin, position, os.SEEK_SET)
            for at, output in enumerate(self.outputs):
                os.ftruncate(output, sizes[at])
        EXIT(0)

    def record(self, code: int, written: "list[str]") -> None:
        fields = [b"%d" % code, *(os.pread(it, os.fstat(it).st_size, 0) for it in self.outputs), b"%d" % len(written)]
        for name in written:
            fields += [os.fsencode(name), read(name)]
        self.records.write(b"".join(b"%d\n%s" % (len(field), field) for field in fields))
        self.records.flush()


SHARING = Sharing() if "JUDGE_VERSIONS" in os.environ else None
REPORTS = os.dup(2)


@functools.lru_cache(maxsize=None)  # noqa: UP033
def watcher() -> Watcher:
    if not SHARING:
        return Watcher(int(os.environ["JUDGE_VERSION"]), REPORTS)
    for name in {name for file in FILES for name in file["imports"]}:
        if name in getattr(sys, "stdlib_module_names", ()) or name in ("numpy", "pandas"):
            with contextlib.suppress(Exception):
                __import__(name)
    return Watcher(SHARING.fork_each([int(word) for word in os.environ["JUDGE_VERSIONS"].split()]), REPORTS)


def compile_version(source: Any, filename: Any, mode: str, flags: int = 0, *_: object, **named: Any) -> Any:  # noqa: ANN401
    text = source.encode(errors="replace") if isinstance(source, str) else source
    file = marked_file(text) if isinstance(text, bytes) else None
    if file:
        watcher().own[str(filename)] = file
        first, end, new = file["versions"].get(str(watcher().version), (0, 0, None))
        lines = text.split(b"\n")
        lines[first:end] = [] if new is None else [new.encode()]
        source = b"\n".join(lines)
    return COMPILE(source, filename, mode, flags, **{**named, "dont_inherit": True})


def run() -> None:
    if sys.argv[0] == "-m":
        import runpy

        del sys.argv[0]
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
        return
    main = types.ModuleType("__main__")
    main.__file__ = path = sys.argv[0]
    sys.path[0] = os.path.dirname(path)
    sys.modules["judge_variants"], sys.modules["__main__"] = sys.modules["__main__"], main
    exec(compile_version(read(path), path, "exec"), vars(main))


def end(exit_code: "list[int]") -> None:
    """Python's own way out takes longer than most versions do."""
    for stream in [*(it for it in gc.get_objects() if issubclass(type(it), io.IOBase)), sys.stdout, sys.stderr]:
        with contextlib.suppress(Exception):
            stream.flush()
    EXIT(exit_code[0])


def main() -> None:
    exit_code = [0]
    atexit.register(end, exit_code)
    vars(builtins)["compile"] = compile_version
    del sys.argv[0]
    try:
        run()
    except SystemExit as asked:
        exit_code[0] = asked.code if isinstance(asked.code, int) else int(asked.code is not None)
    except BaseException:  # noqa: BLE001
        exit_code[0] = 1


main()
