#!/usr/bin/env python3
"""Uses a Windows build of the judge as students and instructors do: on Windows, or elsewhere under Wine.

Usage: uses.py JUDGE.EXE [unittest's arguments]. It needs gcc and Python for Windows on the PATH.
"""

import json
import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "reference"
IS_WINE = sys.platform != "win32"
JUDGE = ["wine"] * IS_WINE + [str(Path(sys.argv.pop(1)).resolve())]
PATIENCE = 300

SUM = """
limits = { cpu = "2s", wall = "4s" }
[[case]]
name = "small"
stdin = "2 3\\n"
stdout = "5\\n"
"""


def c_program(body: str) -> str:
    headers = "".join(f"#include <{name}.h>\n" for name in ["assert", "stdio", "stdlib", "string", "time"])
    return f"{headers}int main(int argc, char **argv) {{\n    int a, b;\n    {body}\n    return 0;\n}}\n"


C_SUM = c_program(r'scanf("%d %d", &a, &b); printf("%d\n", a + b);')
PYTHON_SUM = "print(sum(map(int, input().split())))\n"


def for_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\") if IS_WINE else str(path)


class InAwkwardFolders(unittest.TestCase):
    """The work, the cache and the temporary folder all have spaces and accents in their paths."""

    @classmethod
    def setUpClass(cls) -> None:
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="Niccolò è ")))
        cls.temporary = cls.home / "più temporanea"
        cls.temporary.mkdir()
        cls.env = {
            **os.environ,
            "JUDGE_CACHE": for_windows(cls.home / "già fatto"),
            "WINETMP" if IS_WINE else "TMP": for_windows(cls.temporary),
        }
        # These stand for a person's laptop. Under CI, `verify` records no snapshot.
        for name in ("CI", "GITHUB_ACTIONS"):
            cls.env.pop(name, None)

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="università ", dir=self.home))

    def write(self, name: str, text: str) -> str:
        """As Notepad saves it."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\r\n")
        return name

    def sample(self, path: str) -> str:
        return self.write(Path(path).name, (SAMPLES / path).read_text(encoding="utf-8"))

    def judge(self, code: int, *words: str, typed: str = "") -> str:
        ended = subprocess.run(
            [*JUDGE, *words], cwd=self.folder, env=self.env, input=typed.encode(), capture_output=True, timeout=PATIENCE
        )
        said = (ended.stdout if "json" in words else ended.stdout + ended.stderr).decode()
        self.assertEqual(ended.returncode, code, said + ended.stderr.decode())
        return said

    def expect(self, verdict: str, *words: str) -> dict:
        """Checks a program, and gives the first case."""
        said = self.judge(int(verdict != "accepted"), "check", *words, "--format", "json")
        result = json.loads(said)["results"][0]
        self.assertEqual((result["verdict"], result["isolation"]), (verdict, "none"), said)
        return result["cases"][0]

    def expect_of_sum(self, verdict: str, name: str, source: str, *words: str, exercise: str = SUM) -> dict:
        self.write("cases/sum/exercise.toml", exercise)
        return self.expect(verdict, "sum", self.write(name, source), *words)


class Verdicts(InAwkwardFolders):
    def test_right_programs_pass_and_leave_nothing_behind(self) -> None:
        self.expect_of_sum("accepted", "la mia somma è.c", C_SUM)
        self.expect_of_sum("accepted", "la mia somma è.py", PYTHON_SUM)
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_a_program_that_pauses_its_console_is_repaired_as_elsewhere(self) -> None:
        body = 'system("cls"); Sleep(1); puts("5"); system("pause"); getch();'
        self.expect_of_sum("accepted", "sum.c", "#include <conio.h>\n#include <windows.h>\n" + c_program(body))

    def test_wrong_programs_are_told_what_they_printed(self) -> None:
        for name, source in [("sum.c", c_program('puts("perché");')), ("sum.py", 'print("perché")')]:
            self.assertIn("expected `5`, got `perché`", self.expect_of_sum("wrong-answer", name, source)["message"])

    def test_a_compile_error_names_its_line(self) -> None:
        self.write("cases/sum/exercise.toml", SUM)
        for name, source in [("sum.c", "int main(void) {\n    return x;\n}\n"), ("sum.py", "a = 1\nprint(a +)\n")]:
            said = self.judge(1, "check", "sum", self.write(name, source))
            self.assertIn("compile-error", said)
            self.assertRegex(said, rf'{name}(:|", line )2')

    def test_crashes_are_named_in_words(self) -> None:
        for body, english, italian in [
            ("*(volatile int *)0 = 1;", "memory that is not its own", "memoria non sua"),
            ('printf("%d", argc / (argc - 1));', "divided by zero", "diviso per zero"),
            ("assert(argc == 7);", "a check failed", "un controllo è fallito"),
            ("volatile char room[20 << 20]; room[0] = 1;", "ran out of stack", "esaurito lo stack"),
        ]:
            for locale, words in [("en", english), ("it", italian)]:
                with self.subTest(words):
                    case = self.expect_of_sum("runtime-error", "sum.c", c_program(body), "--locale", locale)
                    self.assertIn(words, case["message"])

    def test_an_exception_is_traced_to_its_line(self) -> None:
        case = self.expect_of_sum("runtime-error", "sum.py", "import json\njson.loads('è')\n")
        self.assertIn("sum.py, line 2", case["advice"])

    def test_the_stack_and_exit_codes_are_as_elsewhere(self) -> None:
        self.expect_of_sum("accepted", "sum.c", c_program('volatile char room[6 << 20]; room[0] = 1; puts("5");'))
        case = self.expect_of_sum("runtime-error", "sum.c", c_program('puts("5"); return -1;'))
        self.assertIn("exit code 255", case["message"])

    def test_endless_programs_are_ended(self) -> None:
        exercise = SUM.replace('cpu = "2s", wall = "4s"', 'cpu = "300ms", wall = "1s"')
        for name, source in [
            ("sum.c", c_program("time_t end = time(0) + 60; while (time(0) < end) {}")),
            ("sum.py", "import time\nend = time.time() + 60\nwhile time.time() < end: pass\n"),
        ]:
            self.assertLess(self.expect_of_sum("time-limit", name, source, exercise=exercise)["wall_ms"], 15_000)

    def test_too_much_output_is_cut_off(self) -> None:
        self.expect_of_sum("output-limit", "sum.py", "for _ in range(200): print('5' * 100_000)")
        self.expect_of_sum("output-limit", "sum.py", "open('large', 'wb').truncate(80 << 20)")

    def test_a_child_ends_with_its_program(self) -> None:
        sign = self.folder / "alive"
        child = f"import time; time.sleep(3); open({for_windows(sign)!r}, 'w')"
        source = f"import subprocess, sys\nsubprocess.Popen([sys.executable, '-c', {child!r}])\nprint(5)\n"
        self.expect_of_sum("accepted", "sum.py", source)
        time.sleep(5)
        self.assertFalse(sign.exists())

    def test_a_reserved_name_is_refused_in_words(self) -> None:
        self.write("cases/sum/exercise.toml", SUM)
        with zipfile.ZipFile(self.folder / "work.zip", "w") as archive:
            archive.writestr("aux.c", C_SUM)
        self.assertIn("Windows does not allow", self.judge(2, "check", "sum", "work.zip"))


class KindsOfCase(InAwkwardFolders):
    def test_mastermind_players_need_no_flush(self) -> None:
        self.expect("accepted", "mastermind", self.sample("mastermind/accepted/player.c"))
        self.expect("accepted", "mastermind", self.sample("mastermind/accepted/player.py"), "--case", "sheet-1")
        wrong = self.sample("mastermind/wrong-answer/last-answer-only.c")
        self.expect("wrong-answer", "mastermind", wrong, "--case", "sheet-1")

    def test_a_player_that_reads_first_has_stalled(self) -> None:
        for name, source in [("player.c", c_program('scanf("%d", &a);')), ("player.py", "input()")]:
            self.expect("stalled", "mastermind", self.write(name, source), "--case", "sheet-1")

    def test_prompts_are_told_from_answers(self) -> None:
        exercise = 'prompts = "ignore"\n' + SUM.replace("2 3", "2\\n3")
        in_c = r'printf("a? "); scanf("%d", &a); printf("b? "); scanf("%d", &b); printf("%d\n", a + b);'
        for name, source in [("sum.c", c_program(in_c)), ("sum.py", 'print(int(input("a? ")) + int(input("b? ")))')]:
            case = self.expect_of_sum("accepted", name, source, exercise=exercise)
            self.assertEqual([prompt.strip() for prompt in case["ignored_prompts"]], ["a?", "b?"])

    def test_calls_are_judged(self) -> None:
        exercise = '[[case]]\nname = "four"\ncall = "twice(2)"\nreturns = "4"\n'
        self.expect_of_sum("accepted", "sum.py", "def twice(n):\n    return 2 * n\n", exercise=exercise)
        self.expect_of_sum("accepted", "sum.c", "int twice(int n) { return 2 * n; }\n", exercise=exercise)
        self.expect_of_sum("wrong-answer", "sum.c", "int twice(int n) { return n; }\n", exercise=exercise)

    def test_python_unit_tests_run(self) -> None:
        test = "import unittest\nfrom total import add\n\nclass Test(unittest.TestCase):\n"
        self.write("cases/sum/tests/test_total.py", test + "    def test_add(self): self.assertEqual(add(2, 3), 5)\n")
        exercise = 'unit_tests = ["tests/*.py"]\n'
        self.write("cases/sum/exercise.toml", exercise)
        self.write("reference/sum/solution.py", "def add(a, b):\n    return a + b\n")
        self.judge(1, "verify")
        self.judge(0, "review", "--accept")
        self.expect_of_sum("accepted", "total.py", "def add(a, b):\n    return a + b\n", exercise=exercise)
        self.expect_of_sum("wrong-answer", "total.py", "def add(a, b):\n    return a\n", exercise=exercise)

    def test_forbidden_names_are_found(self) -> None:
        exercise = 'forbid = ["qsort", "scanf"]\n' + SUM
        self.expect_of_sum("accepted", "sum.c", c_program('puts("5");'), exercise=exercise)
        self.write("sum.c", C_SUM)
        self.assertIn("scanf", self.judge(1, "check", "sum", "sum.c"))
        # As in a recent MinGW, where the header defines it.
        self.write("sum.c", "#define __USE_MINGW_ANSI_STDIO 1\n" + C_SUM)
        self.assertIn("scanf", self.judge(1, "check", "sum", "sum.c"))

    def test_only_the_students_own_use_of_a_template_is_forbidden(self) -> None:
        exercise = 'forbid = ["std::sort", "memmove"]\n' + SUM
        start = "#include <algorithm>\n#include <iostream>\n#include <vector>\nint main() { std::vector<int> v;"
        source = start + "v.push_back(5); SORT std::cout << v[0] << '\\n'; }"
        self.expect_of_sum("accepted", "sum.cpp", source.replace("SORT", ""), exercise=exercise)
        self.write("sum.cpp", source.replace("SORT", "std::sort(v.begin(), v.end());"))
        self.assertIn("std::sort", self.judge(1, "check", "sum", "sum.cpp"))

    def test_an_argument_is_no_pattern(self) -> None:
        exercise = '[[case]]\nname = "star"\nargs = ["*"]\nfiles = { "a.txt" = "" }\nstdout = "*\\n"\n'
        self.expect_of_sum("accepted", "sum.c", c_program("puts(argv[1]);"), exercise=exercise)


class Commands(InAwkwardFolders):
    def test_list_and_show(self) -> None:
        self.assertIn("mastermind", self.judge(0, "list"))
        self.assertIn("è", self.judge(0, "show", "mastermind", "--locale", "it"))

    def test_play_needs_no_rust(self) -> None:
        self.assertTrue(self.judge(0, "play", "strip", typed="1 3 1 0 1\r\n").endswith("true\n"))
        self.assertIn("accepted", self.judge(0, "play", "mastermind", "--case", "first-code", typed="00000\r\n"))

    def test_hunt_needs_no_rust(self) -> None:
        wrong = self.sample("othello/wrong-answer/edge-closes-a-line.c")
        self.assertIn("moves.txt", self.judge(1, "hunt", "othello", wrong, "--time", "30s"))

    def test_locate_names_the_line(self) -> None:
        self.write("cases/sum/exercise.toml", SUM + '[[case]]\nname = "other"\nstdin = "7 1\\n"\nstdout = "8\\n"\n')
        for name, source, line in [
            ("sum.c", C_SUM.replace("a + b", "a - b"), 8),
            ("sum.py", "a, b = map(int, input().split())\nprint(a - b)\n", 2),
        ]:
            said = self.judge(1, "locate", "sum", self.write(name, source), "--time", "2min")
            self.assertIn("makes every case pass", said)
            self.assertIn(f"{name}, line {line}", said)

    def test_watch_checks_again_after_a_save(self) -> None:
        self.write("cases/sum/exercise.toml", SUM)
        command = [*JUDGE, "check", "sum", self.write("work/sum.py", "print(4)"), "--watch"]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, cwd=self.folder, env=self.env, encoding="utf-8", **pipes) as watch:
            deadline = threading.Timer(PATIENCE, watch.kill)
            deadline.start()
            try:
                self.assertTrue(any("got `4`" in line for line in watch.stdout))
                self.write("work/sum.py", "print(6)")
                self.assertTrue(any("got `6`" in line for line in watch.stdout))
            finally:
                deadline.cancel()
                watch.kill()

    def test_doctor_tells_which_limits_hold(self) -> None:
        self.write("cases/sum/exercise.toml", SUM)
        report = json.loads(self.judge(0, "doctor", "--format", "json"))
        states = {language["name"]: language["state"] for language in report["languages"]}
        self.assertEqual([states[name] for name in ["c", "cpp", "python"]], ["works"] * 3, report)
        self.assertEqual([level["name"] for level in report["levels"] if level["available"]], ["none"])
        broken = [caveat.partition(" does not hold")[0] for caveat in report["caveats"]]
        self.assertEqual(broken, ["the limit on CPU time", "the limit on processes"] if IS_WINE else [])

    def test_grade_needs_the_flag(self) -> None:
        self.write("cases/sum/exercise.toml", SUM)
        self.write("reference/sum/solution.c", C_SUM)
        self.write("class/ada/sum.c", C_SUM)
        grade = ["grade", "class", "--exercise", "sum", "--out", "marks"]
        self.assertIn("--isolation none", self.judge(2, *grade))
        for _ in range(2):
            self.judge(0, *grade, "--isolation", "none")
        self.assertIn("ada", (self.folder / "marks/grades.csv").read_text(encoding="utf-8"))


@unittest.skipUnless(IS_WINE, "Python on Windows cannot make a console")
class AtAConsole(InAwkwardFolders):
    def converse(self, words: list[str], prompt: str = "", keys: str = "") -> str:
        """What the console shows, without its escape sequences and spaces."""
        ours, theirs = os.openpty()
        shown, streams = b"", dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
        with subprocess.Popen([*JUDGE, *words], cwd=self.folder, env=self.env, **streams) as judge:
            deadline = threading.Timer(PATIENCE, judge.kill)
            deadline.start()
            while select.select([ours], [], [], 1)[0] or judge.poll() is None:
                shown += os.read(ours, 4096) if select.select([ours], [], [], 0)[0] else b""
                if keys and prompt.encode() in shown:
                    os.write(ours, keys.encode())
                    keys = ""
            deadline.cancel()
        os.close(ours)
        os.close(theirs)
        self.assertEqual(judge.returncode, 0, shown)
        return re.sub(r"\x1b\[[?\d;]*[a-zA-Z]|\s", "", shown.decode())

    def test_accents_and_marks_are_shown(self) -> None:
        self.write("cases/say/exercise.toml", '[[case]]\nname = "one"\nstdout = "così\\n"\n')
        # Wine's own `puts` ignores the console's code page, so this does what that of Windows does.
        calls = "void *GetStdHandle(int); int WriteFile(void *, const char *, int, int *, void *);\n"
        source = calls + c_program(r'WriteFile(GetStdHandle(-11), "così\n", 6, &a, 0);')
        solution = self.write("reference/say/solution.c", source)
        self.assertIn("✓", self.converse(["check", "say", solution]))
        self.assertIn("così", self.converse(["play", "say"]))

    def test_review_takes_one_key(self) -> None:
        self.write("cases/say/exercise.toml", '[[case]]\nname = "one"\n')
        self.write("reference/say/solution.py", "print(1)")
        self.judge(1, "verify")
        self.assertIn("1accepted", self.converse(["review"], "quit", "a"))


class Courses(InAwkwardFolders):
    def test_a_new_exercise_verifies_and_packs(self) -> None:
        self.judge(0, "new", "greet")
        self.judge(0, "new", "guess", "--interactive")
        self.judge(0, "verify")
        self.judge(0, "pack", "--for", "students", "--out", "handout.zip")
        with zipfile.ZipFile(self.folder / "handout.zip") as pack:
            self.assertTrue(any(name.endswith("cases/greet/exercise.toml") for name in pack.namelist()))

    def test_snapshots_are_the_bytes_that_linux_records(self) -> None:
        recorded = ROOT / "tests/windows/course"
        for path in recorded.rglob("*.*"):
            if path.suffix != ".snap":
                self.write(str(path.relative_to(recorded)), path.read_text(encoding="utf-8"))
        self.judge(1, "verify")
        self.judge(0, "review", "--accept")

        def snapshots(course: Path) -> dict[Path, bytes]:
            return {path.relative_to(course): path.read_bytes() for path in course.rglob("*.snap")}

        self.assertEqual(len(snapshots(recorded)), 4)
        self.assertEqual(snapshots(self.folder), snapshots(recorded))


@unittest.skipIf(IS_WINE, "Wine's jobs count no CPU time, and refuse nothing")
class OnlyOnWindows(InAwkwardFolders):
    def test_cpu_time_is_limited(self) -> None:
        source = c_program("time_t end = time(0) + 60; while (time(0) < end) {}")
        case = self.expect_of_sum("time-limit", "sum.c", source, exercise=SUM.replace('"4s"', '"40s"'))
        self.assertTrue(2000 < case["cpu_ms"] < 6000, case)

    def test_memory_is_limited_whether_used_or_only_asked_for(self) -> None:
        for body in ["memset(malloc(400 << 20), argc, 400 << 20);", 'printf("%p", malloc(1500 << 20));']:
            self.expect_of_sum("memory-limit", "sum.c", c_program(body))

    def test_processes_are_limited(self) -> None:
        source = "import subprocess, sys\nfor _ in range(10):\n"
        source += "    subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(3)'])\n"
        exercise = SUM.replace("limits = {", "limits = { processes = 4,")
        case = self.expect_of_sum("runtime-error", "sum.py", source, exercise=exercise)
        self.assertIn("too many processes", case["message"])

    @unittest.skipUnless(shutil.which("py"), "there is no launcher")
    def test_python_is_found_through_its_launcher(self) -> None:
        self.env = {**self.env, "PATH": str(Path(shutil.which("py")).parent)}
        self.expect_of_sum("accepted", "sum.py", PYTHON_SUM)


unittest.main()
