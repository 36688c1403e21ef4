#!/usr/bin/env python3
"""Times `judge grade` beside a bare script that compiles and runs the same class.

Prints a Markdown table. Takes about five minutes on two cores, and needs gcc.
"""

import argparse
import csv
import fcntl
import os
import pty
import shutil
import statistics
import struct
import subprocess
import tempfile
import termios
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

CASES = 50
CORES = len(os.sched_getaffinity(0))

# It neither compares nor keeps the output, and has no limits and no sandbox.
BARE = """
program=built/${1##*/}
gcc -std=gnu17 -O0 "$1/main.c" -o "$program" -lm || exit
for input in cases/sum/data/*.in; do "$program" <"$input" >/dev/null || exit; done
"""

SOURCE = """#include <stdio.h>

int main(void) {{
    long total = 0, value, student = {student};
    while (scanf("%ld", &value) == 1) total += value;
    printf("%ld\\n", total + ({wrong} && total % 10 == student % 7));
    return 0;
}}
"""


JAVA = """public class Main {{
    public static void main(String[] args) {{
        java.util.Scanner in = new java.util.Scanner(System.in);
        long total = 0, student = {student};
        while (in.hasNextLong()) total += in.nextLong();
        System.out.println(total + ({wrong} == 1 && total % 10 == student % 7 ? 1 : 0));
    }}
}}
"""


@dataclass
class Run:
    seconds: float
    peak_mib: float


def make_course(folder: Path) -> None:
    data = folder / "cases/sum/data"
    data.mkdir(parents=True)
    (folder / "cases/sum/exercise.toml").write_text('title = "Sum"\n')
    for case in range(CASES):
        (data / f"{case}.in").write_text(f"{case} 1000 2000\n")
        (data / f"{case}.out").write_text(f"{case + 3000}\n")


def is_wrong(class_name: str, student: int) -> bool:
    return class_name == "mixed" and student % 3 == 0


def make_class(folder: Path, size: int, name: str, template: str) -> None:
    """Every source differs. In `mixed`, every third program fails five cases."""
    for student in range(size):
        own = folder / f"s{student:05}"
        own.mkdir(parents=True)
        wrong = int(is_wrong(folder.name, student))
        source = template.format(student=student, wrong=wrong)
        (own / name).write_text(source)


def timed(command: list[str], folder: Path) -> Run:
    """Runs with a terminal as stderr, so that the progress bar is drawn."""
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 100, 0, 0))
    env = os.environ | {"JUDGE_CACHE": str(folder / "cache"), "TERM": "xterm"}
    env.pop("CI", None)
    start = time.perf_counter()
    child = subprocess.Popen(
        command, cwd=folder, env=env, stdout=subprocess.DEVNULL, stderr=terminal
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(screen, 65536):
            shown = (shown + chunk)[-2000:]
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    os.close(screen)
    if status != 0:
        raise SystemExit(f"{command} failed: {shown.decode(errors='replace')}")
    return Run(seconds, usage.ru_maxrss / 1024)


def bare(folder: Path, name: str) -> Run:
    shutil.rmtree(folder / "built", ignore_errors=True)
    (folder / "built").mkdir()
    each = f'printf "%s\\n" {name}/* | xargs -P {CORES} -n 1 sh -c "$0" sh'
    return timed(["sh", "-c", each, BARE], folder)


def grade(judge: Path, folder: Path, name: str, *, fresh: bool) -> Run:
    out = folder / f"out-{name}"
    if fresh:
        shutil.rmtree(out, ignore_errors=True)
        shutil.rmtree(folder / "cache", ignore_errors=True)
    command = [str(judge), "grade", name, "--exercise", "sum", "--out", str(out)]
    run = timed(command, folder)
    with (out / "grades.csv").open() as grades:
        totals = [row["total"] for row in csv.DictReader(grades)]
    size = len(list((folder / name).iterdir()))
    if totals != ["45" if is_wrong(name, at) else "50" for at in range(size)]:
        raise SystemExit(f"the marks in {out} are wrong")
    return run


def row(label: str, runs: list[Run], baseline: float) -> str:
    seconds = statistics.median(run.seconds for run in runs)
    peak = max(run.peak_mib for run in runs)
    return f"| {label} | {seconds:.2f} | {seconds / baseline:.3f} | {peak:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path, help="a release build of the judge")
    parser.add_argument("--small", type=int, default=300)
    parser.add_argument("--large", type=int, default=3000)
    parser.add_argument("--rounds", type=int, default=3, help="for the small class")
    parser.add_argument("--java", type=int, default=0, help="programs in Java")
    args = parser.parse_args()
    judge = args.judge.resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        make_course(folder)
        make_class(folder / "small", args.small, "main.c", SOURCE)
        make_class(folder / "large", args.large, "main.c", SOURCE)
        make_class(folder / "mixed", args.small, "main.c", SOURCE)
        scripts, firsts, regrades, mixed = [], [], [], []
        for _ in range(args.rounds):
            scripts.append(bare(folder, "small"))
            firsts.append(grade(judge, folder, "small", fresh=True))
            regrades.append(grade(judge, folder, "small", fresh=False))
            mixed.append(grade(judge, folder, "mixed", fresh=True))
        baseline = statistics.median(run.seconds for run in scripts)
        print(f"| {CASES} cases, {CORES} cores | Seconds | Ratio | Peak MiB |")
        print("|---|--:|--:|--:|")
        print(row(f"bare script, {args.small}", scripts, baseline))
        print(row(f"judge grade, {args.small}", firsts, baseline))
        print(row(f"regrade, {args.small}", regrades, baseline), flush=True)
        print(row(f"a third failing, {args.small}", mixed, baseline), flush=True)
        if args.large:
            scaled = baseline * args.large / args.small
            for label, fresh in [("judge grade", True), ("regrade", False)]:
                run = grade(judge, folder, "large", fresh=fresh)
                print(row(f"{label}, {args.large}", [run], scaled))
            for part in ["report.html", "grades.sqlite", "."]:
                path = folder / "out-large" / part
                size = sum(one.stat().st_size for one in [path, *path.rglob("*")])
                print(f"\n{part}: {size / 2**20:.1f} MiB")
        if args.java:
            make_class(folder / "java", args.java, "Main.java", JAVA)
            seconds = grade(judge, folder, "java", fresh=True).seconds
            print(f"\nJava: {seconds * CORES / args.java:.1f} core-seconds each")


if __name__ == "__main__":
    main()
