#!/usr/bin/env python3
"""What it costs to run a program under the judge, beside a bare spawn and four peers.

Needs Linux, gcc, bubblewrap and `cargo build --release`. The first run installs the other peers
under target/peers. Contenders take turns, and each figure is the median of the rounds.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import games
import peers
from peers import Command, write

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CASES = 1000


@dataclass
class Cost:
    seconds: float
    peak_mib: float
    stdout: str


def measure(command: Command) -> Cost:
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        env = os.environ | command.env
        started = time.perf_counter()
        process = subprocess.Popen(
            command.words,
            cwd=command.folder,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        stderr.seek(0)
        printed = stdout.read().decode(errors="replace")
        if process.returncode != command.status or command.prints not in printed:
            sys.exit(
                f"{command.words} exited {process.returncode}:\n{printed[:2000]}{stderr.read(2000)!r}"
            )
    return Cost(seconds, usage.ru_maxrss / 1024, printed)


def race(commands: dict[str, Command], rounds: int) -> dict[str, float]:
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            times[name].append(measure(command).seconds)
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def wall_times(command: Command) -> list[float]:
    """Of each case of a `judge check --format json`, in milliseconds."""
    return [
        case["wall_ms"]
        for case in json.loads(measure(command).stdout)["results"][0]["cases"]
    ]


def row(name: str, figure: str, note: str = "") -> None:
    print(f"  {name:<34}{figure:>12}   {note}".rstrip(), flush=True)


def against(value: float, target: float, unit: str) -> str:
    return f"target {target:g}{unit}: {'met' if value <= target else 'MISSED'}"


class Bench:
    def __init__(self, judge: Path, work: Path, tools: Path, rounds: int) -> None:
        self.binary, self.work, self.tools, self.rounds = judge, work, tools, rounds
        self.spawn, self.sum = work / "spawn", work / "sum"
        subprocess.run(
            ["gcc", "-O2", "-pthread", HERE / "spawn.c", "-o", self.spawn], check=True
        )
        # As the judge's recipe builds it.
        subprocess.run(
            ["gcc", "-O0", HERE / "sum.c", "-o", self.sum, "-lm", "-pthread"],
            check=True,
        )

    def judge(
        self, name: str, exercise: str, source: Path, *flags: str, status: int = 0
    ) -> Command:
        """A `judge check` whose build is already cached."""
        course = self.work / name
        write(course / "cases/trial/exercise.toml", exercise)
        words = [str(self.binary), "check", "trial", str(source), *flags]
        command = Command(
            words, course, {"JUDGE_CACHE": str(self.work / "cache")}, status
        )
        measure(Command([*words, "--case", "c0"], course, command.env, status))
        return command

    def sums(self, count: int, level: str = "full", jobs: int = 1) -> Command:
        cases = (
            f'[[case]]\nname = "c{n}"\nstdin = "{n} 2\\n"\nstdout = "{n + 2}\\n"\n'
            for n in range(count)
        )
        flags = ["--isolation", level, "--jobs", str(jobs)]
        return self.judge(f"sums-{count}", "".join(cases), HERE / "sum.c", *flags)

    def bare(self, count: int, jobs: int = 1) -> Command:
        return Command(
            [str(self.spawn), str(count), str(jobs), str(self.sum)], self.work
        )

    def many_cases(self) -> None:
        for jobs in (1, 2):
            print(f"{CASES} cases, the whole command, {jobs} at a time")
            commands = {
                "posix_spawn": self.bare(CASES, jobs),
                "judge, full": self.sums(CASES, "full", jobs),
                "judge, confined": self.sums(CASES, "confined", jobs),
                "trycmd (no sandbox)": peers.trycmd(
                    self.tools, self.work / "trycmd", self.sum, CASES, jobs
                ),
            }
            times = race(commands, self.rounds)
            for name, seconds in times.items():
                ratio = seconds / times["posix_spawn"]
                target = {"judge, full": 1.5, "judge, confined": 2}.get(name)
                row(
                    name,
                    f"{seconds * 1e3:.0f} ms",
                    f"{ratio:.2f}x  " + (against(ratio, target, "x") if target else ""),
                )

    def slow_peers(self) -> None:
        print("One case with the program built, and each further case")
        counts = {
            "posix_spawn": CASES,
            "judge, full": CASES,
            "bubblewrap": 200,
            "oj": 200,
            "check50": 11,
        }
        commands = {}
        for name, many in counts.items():
            for count in (1, many):
                commands[f"{name} {count}"] = self.contender(name, count)
        times = race(commands, min(self.rounds, 3))
        times |= race({"judge, full 1": commands["judge, full 1"]}, 10 * self.rounds)
        further = {
            name: (times[f"{name} {many}"] - times[f"{name} 1"]) / (many - 1)
            for name, many in counts.items()
        }
        for name, each in further.items():
            one = times[f"{name} 1"] * 1e3
            verdict = (
                f"  one case, {against(one, 20, ' ms')}"
                if name == "judge, full"
                else ""
            )
            row(
                name,
                f"{one:.1f} ms",
                f"+ {each * 1e3:.2f} ms a case, {each / further['posix_spawn']:.1f}x{verdict}",
            )

    def contender(self, name: str, count: int) -> Command:
        folder = self.work / f"{name}-{count}"
        match name:
            case "bubblewrap":
                return peers.bubblewrap(self.spawn, self.sum, count)
            case "oj":
                return peers.oj(self.tools, folder, self.sum, count)
            case "check50":
                return peers.check50(self.tools, folder, self.sum, count)
            case "posix_spawn":
                return self.bare(count)
            case _:
                return self.sums(count)

    def exchanges(self) -> None:
        """Whole games against one that is won by its first guess, by the wall time of their cases."""
        print("A Mastermind exchange, with the oracle's work and the program's stdio")
        played = [games.guesses(secret) for secret in ["00000", *games.SECRETS]]
        cases = "".join(
            f'[[case]]\nname = "c{n}"\nargs = {json.dumps(game)}\noracle.secret = "{game[-1]}"\n'
            for n, game in enumerate(played * 40 * self.rounds)
        )
        for channel in ("terminal", "pipe"):
            exercise = f'io = "{channel}"\noracle.builtin = "mastermind"\n{cases}'
            command = self.judge(
                channel, exercise, HERE / "player.c", "--jobs", "1", "--format", "json"
            )
            walls = wall_times(command)
            shortest, *others = (
                statistics.median(walls[n :: len(played)]) for n in range(len(played))
            )
            each = (
                sum(wall - shortest for wall in others)
                / sum(len(game) - 1 for game in played)
                * 1e3
            )
            row(channel, f"{each:.0f} us", against(each, 60, " us"))

    def stall(self) -> None:
        print("From a program's start to `stalled`")
        exercise = 'oracle = { builtin = "mastermind", secret = "00000" }\nio = "pipe"\n[[case]]\nname = "c0"\n'
        command = self.judge(
            "stall", exercise, HERE / "sum.c", "--format", "json", status=1
        )
        command.prints = "stalled"
        slowest = max(wall_times(command)[0] for _ in range(2 * self.rounds))
        row("slowest", f"{slowest:.0f} ms", against(slowest, 100, " ms"))

    def growth(self) -> None:
        print("Time a case, and peak memory, two at a time")
        commands = {
            str(count): self.sums(count, jobs=2) for count in (CASES, 10 * CASES)
        }
        for count, seconds in race(commands, min(self.rounds, 3)).items():
            peak = measure(commands[count]).peak_mib
            row(
                f"{count} cases",
                f"{seconds / int(count) * 1e3:.2f} ms",
                f"{peak:.0f} MiB  {against(peak, 64, ' MiB')}",
            )
        for act in ("floods", "floods-stderr"):
            cases = "".join(
                f'[[case]]\nname = "c{n}"\nargs = ["{act}"]\nstdout = ""\n'
                for n in range(20)
            )
            flood = self.judge(
                act, cases, ROOT / "tests/misbehaving/limits.c", "--jobs", "2", status=1
            )
            peak = measure(flood).peak_mib
            row(
                f"20 cases of {act}", "", f"{peak:.0f} MiB  {against(peak, 64, ' MiB')}"
            )


PARTS = {
    "cases": Bench.many_cases,
    "peers": Bench.slow_peers,
    "exchanges": Bench.exchanges,
    "stall": Bench.stall,
    "growth": Bench.growth,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judge", type=Path, default=ROOT / "target/release/judge")
    parser.add_argument("--peers", type=Path, default=ROOT / "target/peers")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", action="append", choices=PARTS)
    options = parser.parse_args()
    peers.install(options.peers)
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(
            options.judge.resolve(), Path(work), options.peers.resolve(), options.rounds
        )
        for part in options.only or PARTS:
            PARTS[part](bench)


if __name__ == "__main__":
    main()
