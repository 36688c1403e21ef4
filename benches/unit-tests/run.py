#!/usr/bin/env python3
"""Times `judge check` on a right submission beside each unit-test framework's own build and runner.

Prints a Markdown table. Needs the frameworks as Debian installs them, and Unity's sources for its row.
"""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

AIM = 1.2
JARS = "/usr/share/java"
JUNIT_4 = f"{JARS}/junit4.jar:{JARS}/hamcrest.jar"
JUNIT_5 = f"{JARS}/junit-platform-console-standalone.jar"


@dataclass
class Lab:
    """In `test`, {N} stands for the test's number. In the commands, $SHARED is a folder that outlasts the rounds."""

    name: str
    solution_path: str
    solution: str
    tests_path: str
    head: str
    test: str
    own_command: str
    tail: str = ""
    own_preparation: str = "true"
    # C, C++ and Rust are built in two: the submission, and then the program with the tests.
    build_steps: int = 1
    files: dict[str, str] = field(default_factory=dict)

    def tests(self, count: int) -> str:
        return self.head + "".join(self.test.replace("{N}", str(n)) + "\n" for n in range(count)) + self.tail

    def unseen_solution(self) -> str:
        return f"{self.solution}\n{'#' if self.solution_path.endswith('.py') else '//'} {time.time_ns()}\n"


def labs(unity: Path | None) -> list[Lab]:
    # The interpreter itself, as the judge finds it, without a version manager's slow script.
    python = subprocess.check_output(["python3", "-c", "import sys; print(sys.executable)"], text=True).strip()
    python = shlex.quote(python)
    in_python = ("calc.py", "def twice(n):\n    return 2 * n", "test_calc.py")
    in_java = ("Calc.java", "public class Calc { static int twice(int n) { return 2 * n; } }", "CalcTest.java")
    in_c = "int twice(int n) { return 2 * n; }"
    found = [
        Lab(
            "unittest",
            *in_python,
            head="import unittest\nfrom calc import twice\nclass Twice(unittest.TestCase):\n",
            test="    def test_{N}(self): self.assertEqual(twice({N}), {N} + {N})",
            own_command=f"{python} -m unittest test_calc",
        ),
        Lab(
            "pytest",
            *in_python,
            head="from calc import twice\n",
            test="def test_{N}(): assert twice({N}) == {N} + {N}",
            own_command=f"{python} -m pytest -q test_calc.py",
        ),
        Lab(
            "JUnit 4",
            *in_java,
            head="import org.junit.*;\npublic class CalcTest {\n",
            test="@Test public void test{N}() { Assert.assertEquals({N} + {N}, Calc.twice({N})); }",
            tail="}\n",
            own_command=f"javac -cp {JUNIT_4} *.java && java -cp {JUNIT_4}:. org.junit.runner.JUnitCore CalcTest",
        ),
        Lab(
            "JUnit 5",
            *in_java,
            head="import org.junit.jupiter.api.*;\nclass CalcTest {\n",
            test="@Test void test{N}() { Assertions.assertEquals({N} + {N}, Calc.twice({N})); }",
            tail="}\n",
            own_command=f"javac -cp {JUNIT_5} *.java && java -jar {JUNIT_5} -cp . -c CalcTest --fail-if-no-tests",
        ),
        Lab(
            "GoogleTest",
            *("calc.cpp", in_c, "calc_test.cpp"),
            head="#include <gtest/gtest.h>\nint twice(int n);\n",
            test="TEST(Twice, Of{N}) { EXPECT_EQ(twice({N}), {N} + {N}); }",
            build_steps=2,
            own_command="g++ *.cpp -lgtest -lgtest_main -pthread && ./a.out",
        ),
        Lab(
            "Catch2",
            *("calc.cpp", in_c, "calc_test.cpp"),
            head="#include <catch2/catch.hpp>\nint twice(int n);\n",
            test='TEST_CASE("of {N}") { REQUIRE(twice({N}) == {N} + {N}); }',
            own_preparation="echo '#include <catch2/catch.hpp>' | g++ -DCATCH_CONFIG_MAIN -xc++ -c - -o $SHARED/main.o",
            build_steps=2,
            own_command="g++ *.cpp $SHARED/main.o && ./a.out",
        ),
        Lab(
            "cargo",
            *("src/lib.rs", "pub fn twice(n: u32) -> u32 { 2 * n }", "tests/twice.rs"),
            head="use calc::twice;\n",
            test="#[test] fn of_{N}() { assert_eq!(twice({N}), {N} + {N}); }",
            build_steps=2,
            own_command="cargo test --offline --test twice",
            files={"Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n'},
        ),
    ]
    if unity:
        found.append(UnityLab.with_sources(unity, in_c))
    return found


class UnityLab(Lab):
    @classmethod
    def with_sources(cls, folder: Path, solution: str) -> Lab:
        return cls(
            "Unity",
            *("calc.c", solution, "test_calc.c"),
            head='#include "unity.h"\nint twice(int n);\nvoid setUp(void) {}\nvoid tearDown(void) {}\n',
            test="void test_{N}(void) { TEST_ASSERT_EQUAL_INT({N} + {N}, twice({N})); }",
            own_preparation="gcc -c lib/unity.c -o $SHARED/unity.o",
            build_steps=2,
            own_command="gcc -Ilib *.c $SHARED/unity.o && ./a.out",
            files={f"lib/{path.name}": path.read_text() for path in folder.glob("unity*.[ch]")},
        )

    def tests(self, count: int) -> str:
        runs = "".join(f"RUN_TEST(test_{n});\n" for n in range(count))
        return f"{super().tests(count)}int main(void) {{\nUNITY_BEGIN();\n{runs}return UNITY_END();\n}}\n"


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@dataclass
class Run:
    seconds: float
    log: str


class Race:
    def __init__(self, judge: Path, work: Path, lab: Lab, count: int) -> None:
        self.judge, self.lab, self.count, self.work = str(judge), lab, count, work
        self.course, self.project = work / lab.name / f"course-{count}", work / "project"
        self.tests = {lab.tests_path: lab.tests(count), **lab.files}
        write(self.course / "cases/calc", {"exercise.toml": f'unit_tests = "{lab.tests_path}"', **self.tests})
        write(self.course / "reference/calc/solution", {lab.solution_path: lab.solution})
        self.run([self.judge, "verify"], self.course, status=1)
        self.run([self.judge, "review", "--accept"], self.course)
        self.in_new_project(["sh", "-c", lab.own_preparation], self.tests)

    def run(self, command: list[str], folder: Path, status: int = 0) -> Run:
        env = {name: value for name, value in os.environ.items() if name not in ("CI", "CARGO_TARGET_DIR")}
        env |= {"JUDGE_CACHE": str(self.work / "cache"), "SHARED": str(self.work), "LC_ALL": "C.UTF-8"}
        started = time.perf_counter()
        ended = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        if ended.returncode != status:
            sys.exit(f"{self.lab.name}: {command} exited {ended.returncode}\n{ended.stdout}{ended.stderr}")
        return Run(time.perf_counter() - started, ended.stdout + ended.stderr)

    def in_new_project(self, command: list[str], files: dict[str, str]) -> Run:
        shutil.rmtree(self.project, ignore_errors=True)
        write(self.project, {self.lab.solution_path: self.lab.unseen_solution(), **files})
        return self.run(command, self.project)

    def check(self, *flags: str) -> Run:
        run = self.in_new_project([self.judge, "--course", str(self.course), "check", "calc", ".", *flags], {})
        if f"accepted: {self.count}/{self.count} points" not in run.log:
            sys.exit(f"{self.lab.name}: not every test was counted\n{run.log}")
        return run

    def row(self, rounds: int) -> str:
        self.check()
        log = self.check("-v").log
        builds, processes = log.count(": runs command="), log.count(": runs tests ")
        if builds > self.lab.build_steps or processes != 1:
            sys.exit(f"{self.lab.name}: {builds} builds and {processes} processes\n{log}")
        own_times, judge_times = [], []
        for _ in range(rounds):
            own_times.append(self.in_new_project(["sh", "-c", self.lab.own_command], self.tests).seconds)
            judge_times.append(self.check().seconds)
        own, judged = statistics.median(own_times), statistics.median(judge_times)
        ratio = f"{judged / own:.2f}×" + (", over the aim" if judged > AIM * own else "")
        return f"| {self.lab.name} | {self.count} | {own * 1e3:,.0f} ms | {judged * 1e3:,.0f} ms | {ratio} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--tests", type=int, nargs="+", default=[10, 200], help="the sizes of the suites")
    parser.add_argument("--only", nargs="+", metavar="FRAMEWORK")
    parser.add_argument("--unity", type=Path, metavar="FOLDER", help="the folder of unity.c")
    options = parser.parse_args()
    print("| Framework | Tests | Its own runner | `judge check` | Ratio |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as work:
        for lab in labs(options.unity):
            for count in options.tests if not options.only or lab.name in options.only else []:
                print(Race(options.judge.resolve(), Path(work), lab, count).row(options.rounds), flush=True)


if __name__ == "__main__":
    main()
