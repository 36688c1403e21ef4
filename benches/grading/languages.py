#!/usr/bin/env python3
"""Times `judge grade` on a class with failures in it, in each language, beside a bare script.

Prints a Markdown table. Takes about four minutes on two cores, and needs gcc, g++, a JDK
and Debian's junit5.
"""

import argparse
import csv
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from run import CORES, timed

# Each program reads a count and that many numbers, and prints the largest and their sum. A wrong
# one gets the sum wrong where the count is a multiple of five: in a fifth of the cases.
C = """#include <stdio.h>

int main(void) {
    int count, values[100], largest = 0, total = 0, student = STUDENT;
    if (scanf("%d", &count) != 1) return student;
    for (int i = 0; i < count; i++) scanf("%d", &values[i]);
    for (int i = 0; i < count; i++) {
        total += values[i];
        if (values[i] > largest) largest = values[i];
    }
    printf("%d %d\\n", largest, total + (WRONG && count % 5 == 0));
    return 0;
}
"""

CPP = """HEADERS
using namespace std;

int main() {
    int count = 0, largest = 0, total = 0, student = STUDENT;
    if (!(cin >> count)) return student;
    vector<int> values(count);
    for (int i = 0; i < count; i++) cin >> values[i];
    for (int i = 0; i < count; i++) {
        total += values[i];
        largest = max(largest, values[i]);
    }
    cout << largest << " " << total + (WRONG && count % 5 == 0) << endl;
    return 0;
}
"""

# Students take these in turn, since a precompiled header serves only those who begin alike.
HEADERS = [
    ["iostream", "vector", "algorithm"],
    ["iostream", "string", "vector"],
    ["iostream", "vector", "algorithm"],
    ["iostream", "vector"],
]

JAVA = """import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int count = in.nextInt(), largest = 0, total = 0, student = STUDENT;
        for (int i = 0; i < count; i++) {
            int value = in.nextInt();
            total += value;
            largest = Math.max(largest, value);
        }
        System.out.println(largest + " " + (total + (count % 5 == 0 ? WRONG : 0)));
    }
}
"""

PYTHON = """student = STUDENT
count = int(input())
values = [int(word) for word in input().split()]
print(max(values), sum(values) + (WRONG if count % 5 == 0 else 0))
"""


JUNIT = "/usr/share/java/junit-platform-console-standalone.jar"

TESTED = """public class Sum {
    static int student = STUDENT;

    static int upTo(int count) {
        return count * (count + 1) / 2 + (count % 5 == 0 ? WRONG : 0);
    }
}
"""


@dataclass
class Language:
    file: str
    source: str
    # Shell commands, in which $1 is the student's folder and $built an empty one.
    build: str
    run: str
    students: int = 30
    cases: int = 10
    has_unit_tests: bool = False


LANGUAGES = {
    "java": Language(
        "Main.java",
        JAVA,
        'javac -encoding UTF-8 -d "$built" "$1/Main.java"',
        'java -cp "$built" Main',
    ),
    "junit": Language(
        "Sum.java",
        TESTED,
        f'javac -cp {JUNIT} -d "$built" "$1/Sum.java" cases/sum/SumTest.java',
        f'java -jar {JUNIT} -cp "$built" -c SumTest --fail-if-no-tests',
        has_unit_tests=True,
    ),
    "cpp": Language(
        "main.cpp",
        CPP,
        'g++ -std=gnu++17 -O0 "$1/main.cpp" -o "$built/program"',
        '"$built/program"',
    ),
    "python": Language("main.py", PYTHON, "true", 'python3 "$1/main.py"'),
    "c": Language(
        "main.c",
        C,
        'gcc -std=gnu17 -O0 "$1/main.c" -o "$built/program" -lm',
        '"$built/program"',
        students=300,
        cases=50,
    ),
}


@dataclass
class Times:
    """In seconds, a round each."""

    wall: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)

    def add(self, command: list[str], folder: Path) -> None:
        before = children_cpu()
        self.wall.append(timed(command, folder).seconds)
        self.cpu.append(children_cpu() - before)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def is_wrong(student: int) -> bool:
    return student % 3 == 0


def make_course(folder: Path, language: Language) -> None:
    data = folder / "cases/sum/data"
    data.mkdir(parents=True)
    (folder / "cases/sum/exercise.toml").write_text('title = "Sum"\n')
    for case in range(1, language.cases + 1):
        values = [(at * 37 + case) % 1000 for at in range(case)]
        (data / f"{case}.in").write_text(f"{case}\n{' '.join(map(str, values))}\n")
        (data / f"{case}.out").write_text(f"{max(values)} {sum(values)}\n")


def make_unit_tests(folder: Path, language: Language) -> None:
    """With a reference, from which the judge takes the list of tests."""
    tests = "".join(
        f"@Test void upTo{n}() {{ Assertions.assertEquals({sum(range(n + 1))}, Sum.upTo({n})); }}\n"
        for n in range(1, language.cases + 1)
    )
    files = {
        "cases/sum/exercise.toml": 'unit_tests = ["SumTest.java"]\n',
        "cases/sum/SumTest.java": f"import org.junit.jupiter.api.*;\nclass SumTest {{\n{tests}}}\n",
        "reference/sum/solution/Sum.java": re.sub("STUDENT|WRONG", "0", TESTED),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def make_class(folder: Path, language: Language) -> None:
    """Every source differs, and every third is wrong."""
    for student in range(language.students):
        headers = HEADERS[student % len(HEADERS)]
        source = (
            language.source.replace("STUDENT", str(student))
            .replace("WRONG", str(int(is_wrong(student))))
            .replace("HEADERS", "\n".join(f"#include <{name}>" for name in headers))
        )
        own = folder / f"class/s{student:05}"
        own.mkdir(parents=True)
        (own / language.file).write_text(source)


def bare_script(language: Language) -> list[str]:
    """It neither compares nor keeps the output, and has no limits and no sandbox."""
    run = f'for input in cases/sum/data/*.in; do {language.run} <"$input" || exit; done'
    if language.has_unit_tests:
        # The launcher exits with 1 if a test fails.
        run = f"{language.run}; [ $? -le 1 ]"
    one = f"built=built/${{1##*/}}; {language.build} || exit; {run}"
    each = f'printf "%s\\n" class/* | xargs -P {CORES} -n 1 sh -c "$0" sh'
    return ["sh", "-c", each, one]


def check_marks(folder: Path, language: Language) -> None:
    with (folder / "out/grades.csv").open() as grades:
        totals = [row["total"] for row in csv.DictReader(grades)]
    right, wrong = str(language.cases), str(language.cases * 4 // 5)
    if totals != [wrong if is_wrong(at) else right for at in range(language.students)]:
        raise SystemExit(f"the marks for {language.file} are wrong: {totals}")


def row(name: str, language: Language, judge: Path, rounds: int) -> str:
    script, graded = Times(), Times()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if language.has_unit_tests:
            make_unit_tests(folder, language)
            timed(["sh", "-c", '"$0" verify; "$0" review --accept', str(judge)], folder)
        else:
            make_course(folder, language)
        make_class(folder, language)
        grade = [str(judge), "grade", "class", "--exercise", "sum", "--out", "out"]
        for _ in range(rounds):
            for made in ["built", "cache", "out"]:
                shutil.rmtree(folder / made, ignore_errors=True)
            for own in (folder / "class").iterdir():
                (folder / "built" / own.name).mkdir(parents=True)
            script.add(bare_script(language), folder)
            graded.add(grade, folder)
            check_marks(folder, language)
    bare, own_time = statistics.median(script.wall), statistics.median(graded.wall)
    cpu_ratio = statistics.median(graded.cpu) / statistics.median(script.cpu)
    return (
        f"| {name}, {language.students} x {language.cases} | {bare:.2f} "
        f"| {own_time:.2f} | {own_time / bare:.2f} | {cpu_ratio:.2f} |"
    )


def use_python(python: str) -> None:
    """Puts the interpreter itself first on the PATH: a version manager's shim would slow the script."""
    ask = [python, "-c", "import sys; print(sys.executable)"]
    real = Path(subprocess.check_output(ask, text=True).strip())
    os.environ["PATH"] = f"{real.parent}{os.pathsep}{os.environ['PATH']}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path, help="a release build of the judge")
    parser.add_argument("--only", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--students", type=int, help="in each class")
    parser.add_argument("--python", default=sys.executable, help="for both contenders")
    args = parser.parse_args()
    use_python(args.python)
    print(f"| {CORES} cores | Script, s | Judge, s | Ratio | Ratio of CPU time |")
    print("|---|--:|--:|--:|--:|")
    for name in args.only:
        usual = LANGUAGES[name]
        language = replace(usual, students=args.students or usual.students)
        print(row(name, language, args.judge.resolve(), args.rounds), flush=True)


if __name__ == "__main__":
    main()
