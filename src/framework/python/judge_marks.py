"""Points and visibility in tests, by the decorators of gradescope-utils and PrairieLearn.

These stand in for both packages, which need not be installed, and which look for their own servers' folders.
"""

from __future__ import annotations

import functools
import os
import sys
import types
import unittest
from collections.abc import Callable

from judge_reports import Report

Test = Callable[..., object]
Decorator = Callable[[Test], Test]


def marking(attribute: str) -> Callable[..., Decorator]:
    def with_value(value: object = "", *_more: object, **named: object) -> Decorator:
        def mark(test: Test) -> Test:
            setattr(test, attribute, next(iter(named.values()), value))
            return test

        return mark

    return with_value


class Scoring:
    """What the test that is running has given itself."""

    score: float | None = None


def passing(test: Test, **given: object) -> Test:
    @functools.wraps(test)
    def wrapper(*args: object, **named: object) -> object:
        return test(*args, **{**named, **given})

    return wrapper


def partial_credit(weight: float) -> Decorator:
    def set_score(score: float) -> None:
        Scoring.score = float(score)

    return lambda test: marking("__weight__")(weight)(passing(test, set_score=set_score))


def leaderboard(*_column: object, **_order: object) -> Decorator:
    def decorate(test: Test) -> Test:
        wrapper = passing(test, set_leaderboard_value=lambda _value: None)
        vars(wrapper).setdefault("__weight__", 0)
        return wrapper

    return decorate


def check_submitted_files(paths: list[str], base: str = ".") -> list[str]:
    return [path for path in paths if not os.path.isfile(path)]


def install() -> None:
    utils = "gradescope_utils.autograder_utils"
    decorators = {name: marking(f"__{name}__") for name in ("weight", "number", "visibility", "hide_errors", "tags")}
    modules: dict[str, dict[str, object]] = {
        "gradescope_utils": {},
        utils: {},
        f"{utils}.decorators": {**decorators, "partial_credit": partial_credit, "leaderboard": leaderboard},
        f"{utils}.files": {"check_submitted_files": check_submitted_files, "SUBMISSION_BASE": os.getcwd()},
        f"{utils}.json_test_runner": {"JSONTestRunner": unittest.TextTestRunner},
        "pl_helpers": {"points": marking("points"), "name": marking("name")},
    }
    for name, contents in modules.items():
        module = sys.modules[name] = types.ModuleType(name)
        vars(module).update(contents)
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], child, module)


def with_marks(report: Report, test: object) -> Report:
    """A test's report, with what its decorators and its docstring say."""
    marks = getattr(test, "__dict__", {})
    points, score = marks.get("__weight__", marks.get("points")), Scoring.score
    Scoring.score = None
    if "__hide_errors__" in marks and report["status"] in ("failed", "error"):
        report = {"status": "failed", "message": str(marks["__hide_errors__"])}
    title = marks.get("name") or (getattr(test, "__doc__", None) or "").strip().partition("\n")[0]
    report = {**report, "title": str(title), "hidden": marks.get("__visibility__", "visible") != "visible"}
    if isinstance(points, (int, float)):
        report["points"] = points
        if score is not None and points > 0 and report["status"] in ("passed", "failed"):
            report["credit"] = min(1.0, max(0.0, score / points))
    return report
