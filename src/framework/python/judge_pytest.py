"""Running the tests of `pytest`, as a plugin."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Generator
from typing import Any

import pytest
from judge_marks import with_marks
from judge_reports import Judge, Report, failed, one_line
from judge_student import State, of_error, with_lacks

SETTINGS_FILES = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")


class Plugin:
    def __init__(self, judge: Judge, files: dict[str, str], runs_disabled: bool) -> None:
        self.judge, self.files, self.runs_disabled = judge, files, runs_disabled
        self.stdout = sys.stdout
        self.unrun: int | None = None
        self.report: Report | None = None
        self.names_subtest = False
        self.compared: tuple[object, object] | None = None

    def name_of(self, node_id: str) -> str:
        path, bracket, parameters = node_id.partition("[")
        file, *inner = path.split("::")
        return one_line(".".join([self.files.get(file, file), *inner]) + bracket + parameters)

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self) -> None:
        """By now pytest has taken the stream for its own report, which nobody reads."""
        sys.stdout = self.stdout

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if collector.nodeid in self.files:
            self.judge.tell("suite", self.name_of(collector.nodeid))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped:
            self.judge.tell("end", self.name_of(report.nodeid), {"status": "skipped"})

    def pytest_exception_interact(self, node: pytest.Item | pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        if call.when == "collect" and call.excinfo:
            error = call.excinfo.value
            if isinstance(error, pytest.Collector.CollectError):
                error = error.__cause__ or error
            self.judge.tell("suite", self.name_of(node.nodeid))
            self.judge.tell("end", self.name_of(node.nodeid), of_error(error))

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if self.judge.wants(self.name_of(item.nodeid))]
        self.unrun, State.is_collecting, State.lack = len(items), False, None
        for node in (node for item in items if self.runs_disabled for node in item.listchain()):
            node.own_markers[:] = [mark for mark in node.own_markers if mark.name != "skip"]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.report, self.compared, self.names_subtest = None, None, False
        self.judge.tell("start", self.name_of(nodeid))

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self.compared = (left, right) if op == "==" else None

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[Any]) -> Generator[None, Any, None]:
        outcome = (yield).get_result()
        if not (outcome.passed or self.report):
            self.report = {"status": "skipped"} if outcome.skipped else self.failure(call)
        if call.when == "teardown":
            test = getattr(item, "function", None)
            report = with_marks(with_lacks(self.report or {"status": "passed"}, test), test)
            self.judge.tell("end", self.name_of(item.nodeid), report)
            self.unrun = (self.unrun or 0) - 1

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Says which subtest was the first to fail."""
        context = getattr(report, "context", None)
        if context and report.failed and self.report and not self.names_subtest:
            values = [f"{name}={value}" for name, value in context.kwargs.items()]
            which = ", ".join(filter(None, [context.msg, *values]))
            self.report = {**self.report, "message": f"({which}) {self.report.get('message', '')}"}
            self.names_subtest = True

    def failure(self, call: pytest.CallInfo[Any]) -> Report:
        if not call.excinfo:
            return {"status": "failed"}
        error = call.excinfo.value
        if isinstance(error, (AssertionError, pytest.fail.Exception)):
            return failed(error, self.compared)
        return of_error(error)


def run(judge: Judge, files: dict[str, str], runs_disabled: bool) -> None:
    plugin = Plugin(judge, files, runs_disabled)
    own = sorted(file for file in State.instructor_files if os.path.basename(file) in SETTINGS_FILES)
    options = ["-c", own[0] if own else os.devnull, "--rootdir=.", "--confcutdir=.", "-o", "addopts="]
    options += ["-s", "--tb=no", "-p", "no:cacheprovider", "--continue-on-collection-errors"]
    sys.stdout = io.StringIO()
    status = pytest.main([*options, "--", *files], plugins=[plugin])
    if plugin.unrun is not None and plugin.unrun <= 0:
        judge.finish()
    sys.exit(status)
