"""Prints where this Python finds packages, and which of the given environment markers hold."""

import json
import os
import platform
import re
import site
import sys


def numbers(version: str) -> "list[int]":
    parts = [int(part) for part in re.findall(r"\d+", version)]
    return (parts + [0, 0, 0])[:3]


class Version(str):
    """Compares by its numbers, so that 3.10 comes after 3.9."""

    def __lt__(self, other: str) -> bool:
        return numbers(self) < numbers(other)

    def __le__(self, other: str) -> bool:
        return numbers(self) <= numbers(other)

    def __gt__(self, other: str) -> bool:
        return numbers(self) > numbers(other)

    def __ge__(self, other: str) -> bool:
        return numbers(self) >= numbers(other)


def holds(marker: str) -> bool:
    """A marker is a Python expression, but for rare forms; their requirement goes unchecked."""
    names = {
        "os_name": os.name,
        "sys_platform": sys.platform,
        "platform_system": platform.system(),
        "platform_machine": platform.machine(),
        "platform_python_implementation": platform.python_implementation(),
        "implementation_name": sys.implementation.name,
        "python_version": Version(".".join(platform.python_version_tuple()[:2])),
        "python_full_version": Version(platform.python_version()),
    }
    try:
        return bool(eval(marker, {"__builtins__": {}}, names))
    except (NameError, SyntaxError):
        return False


own = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
description = {
    "import_path": [folder for folder in sys.path if os.path.isabs(folder)],
    "package_folders": site.getsitepackages() + own,
    "user_base": site.getuserbase(),
    "true_markers": [marker for marker in sys.argv[1:] if holds(marker)],
}
print(json.dumps(description))
