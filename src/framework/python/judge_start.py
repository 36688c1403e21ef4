"""Starts a framework. The one argument names a JSON file that says which, and on which files."""

import json
import sys
import unittest

import judge_marks
import judge_student
from judge_reports import Judge


def main() -> None:
    judge = Judge()
    with open(sys.argv.pop(), encoding="utf-8") as stream:
        plan = json.load(stream)
    files = {file: name for file, name in plan["tests"].items() if judge.wants_any_of(name)}
    judge_marks.install()
    if plan["runs_disabled"]:
        vars(unittest)["skip"] = lambda reason: reason if callable(reason) else lambda test: test
    # The framework is imported before a file of the student's can stand in for it.
    if plan["framework"] == "pytest":
        import judge_pytest

        judge_student.prepare(plan["main"], plan["instructor_files"], plan["provided"])
        judge_pytest.run(judge, files, plan["runs_disabled"])
    else:
        import judge_unittest

        judge_student.prepare(plan["main"], plan["instructor_files"], plan["provided"])
        judge_unittest.run(judge, files)


main()
