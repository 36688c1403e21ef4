"""Running the tests of `unittest`."""

from __future__ import annotations

import importlib
import os
import sys
import unittest
from collections.abc import Iterator
from typing import Any

from judge_marks import with_marks
from judge_reports import Judge, Report, failed, one_line
from judge_student import State, of_error, with_lacks


def method(test: unittest.TestCase) -> object:
    return getattr(test, test._testMethodName, None)


class Module(unittest.TestSuite):
    """The wanted tests of one file."""

    def __init__(self, judge: Judge, name: str, file: str) -> None:
        super().__init__()
        self.judge, self.name, self.running_class = judge, name, name
        parts = file.removesuffix(".py").split("/")
        is_package = os.path.isfile(os.path.join(os.path.dirname(file), "__init__.py"))
        module = importlib.import_module(".".join(parts) if is_package else parts[-1])
        self.add_wanted(unittest.defaultTestLoader.loadTestsFromModule(module))

    def add_wanted(self, test: unittest.TestSuite | unittest.TestCase) -> None:
        if isinstance(test, unittest.TestSuite):
            for inner in test:
                self.add_wanted(inner)
        elif self.judge.wants(self.name_of(test)):
            self.addTest(test)

    def name_of(self, test: unittest.TestCase) -> str:
        return one_line(f"{self.name}.{test.id().removeprefix(type(test).__module__ + '.')}")

    def __iter__(self) -> Iterator[Any]:
        """Each test is taken just before its class is set up."""
        for test in super().__iter__():
            name = f"{self.name}.{type(test).__qualname__}"
            if name != self.running_class:
                self.running_class = name
                self.judge.tell("suite", name)
            yield test


class Result(unittest.TestResult):
    def __init__(self, module: Module) -> None:
        super().__init__()
        self.module, self.judge = module, module.judge
        self.report: Report | None = None

    def startTest(self, test: unittest.TestCase) -> None:
        self.judge.tell("start", self.module.name_of(test))

    def stopTest(self, test: unittest.TestCase) -> None:
        # unittest lets a KeyboardInterrupt through, and says nothing of it.
        error = sys.exc_info()[1]
        report, self.report = self.report or (of_error(error) if error else {"status": "skipped"}), None
        report = with_marks(with_lacks(report, method(test)), method(test))
        self.judge.tell("end", self.module.name_of(test), report)

    def note(self, test: object, report: Report) -> None:
        if isinstance(test, unittest.TestCase):
            self.report = self.report or report
        elif str(test).startswith("setUp"):
            State.lack = None
            suite = self.module.running_class if str(test).startswith("setUpClass") else self.module.name
            self.judge.tell("end", suite, report)

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.note(test, {"status": "passed"})

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:  # noqa: ANN401
        self.note(test, failed(err[1]))

    def addError(self, test: unittest.TestCase, err: Any) -> None:  # noqa: ANN401
        self.note(test, of_error(err[1]))

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:  # noqa: ANN401
        if err and not self.report:
            report = failed(err[1]) if issubclass(err[0], test.failureException) else of_error(err[1])
            which = subtest.id().removeprefix(test.id()).strip()
            self.note(test, {**report, "message": f"{which} {report.get('message', '')}"})

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.note(test, {"status": "skipped", "message": reason})

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.note(test, {"status": "skipped"})


def run(judge: Judge, files: dict[str, str]) -> None:
    for file, name in files.items():
        judge.tell("suite", name)
        State.is_collecting = True
        try:
            module = Module(judge, name, file)
        except unittest.SkipTest:
            judge.tell("end", name, {"status": "skipped"})
            continue
        except BaseException as error:
            judge.tell("end", name, of_error(error))
            continue
        finally:
            State.is_collecting, State.lack = False, None
        module.run(Result(module))
    judge.finish()
