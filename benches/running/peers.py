"""Installs the peers, and lays out the same cases for each of them."""

import json
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

PACKAGES = ["online-judge-tools==11.5.1", "check50==3.5.0", "setuptools"]
TRYCMD_MANIFEST = """[package]
name = "with-trycmd"
edition = "2024"
[dependencies]
trycmd = "=1.2.1"
[workspace]
"""
TRYCMD_MAIN = 'fn main() { trycmd::TestCases::new().case("*.toml").run(); }\n'
# oj and check50 look for newer versions of themselves.
OFFLINE = ["bwrap", "--dev-bind", "/", "/", "--unshare-net"]


@dataclass
class Command:
    words: list[str]
    folder: Path
    env: dict[str, str] = field(default_factory=dict)
    status: int = 0
    # What stdout must hold, for a tool whose exit status does not tell that the cases passed.
    prints: str = ""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def install(tools: Path) -> None:
    if not shutil.which("bwrap"):
        sys.exit("install bubblewrap first")
    if not (tools / "venv/bin/check50").exists():
        subprocess.run([sys.executable, "-m", "venv", tools / "venv"], check=True)
        subprocess.run([tools / "venv/bin/pip", "install", "-q", *PACKAGES], check=True)
    if not (tools / "trycmd/target/release/with-trycmd").exists():
        write(tools / "trycmd/Cargo.toml", TRYCMD_MANIFEST)
        write(tools / "trycmd/src/main.rs", TRYCMD_MAIN)
        build = ["cargo", "build", "-q", "--release", "--target-dir", "target"]
        subprocess.run(build, cwd=tools / "trycmd", check=True)


def trycmd(tools: Path, folder: Path, program: Path, count: int, jobs: int) -> Command:
    for case in range(count):
        text = f'bin.path = "{program}"\nstdin = "{case} 2"\nstdout = "{case + 2}\\n"\n'
        write(folder / f"{case}.toml", text)
    binary = tools / "trycmd/target/release/with-trycmd"
    return Command([str(binary)], folder, {"RAYON_NUM_THREADS": str(jobs)})


def bubblewrap(spawn: Path, program: Path, count: int) -> Command:
    system = [path for path in ("/usr", "/lib", "/lib64") if Path(path).exists()]
    binds = [
        word for path in [*system, str(program)] for word in ("--ro-bind", path, path)
    ]
    jail = [
        str(shutil.which("bwrap")),
        "--unshare-all",
        *binds,
        "--proc",
        "/proc",
        "--dev",
        "/dev",
    ]
    return Command([str(spawn), str(count), "1", *jail, str(program)], program.parent)


def oj(tools: Path, folder: Path, program: Path, count: int) -> Command:
    for case in range(count):
        write(folder / f"test/{case}.in", f"{case} 2\n")
        write(folder / f"test/{case}.out", f"{case + 2}\n")
    # A fresh note of the latest versions, so that it does not even try to ask.
    fresh = {"time": int(time.time()), "version": "0.0.0"}
    known = {"online-judge-tools": fresh, "online-judge-api-client": fresh}
    write(folder / "cache/online-judge-tools/pypi.json", json.dumps(known))
    words = [*OFFLINE, str(tools / "venv/bin/oj"), "test", "-c", str(program)]
    return Command(words, folder, {"XDG_CACHE_HOME": str(folder / "cache")})


def check50(tools: Path, folder: Path, program: Path, count: int) -> Command:
    checks = "".join(
        f'@check50.check()\ndef case{case}():\n    """case {case}"""\n'
        f'    check50.run("{program}").stdin("{case} 2", prompt=False).stdout("{case + 2}").exit(0)\n'
        for case in range(count)
    )
    write(folder / "checks/__init__.py", "import check50\n" + checks)
    write(folder / "checks/.cs50.yml", "check50: true\n")
    write(folder / "work/sum.c", "")
    words = [*OFFLINE, str(tools / "venv/bin/check50"), "--dev", str(folder / "checks")]
    env = {"CHECK50_WORKERS": "1", "TMPDIR": str(folder)}
    return Command(words, folder / "work", env, prints=f":) case {count - 1}")
