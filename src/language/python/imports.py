"""Lets a student's imports work as they did under `python -m` or in an IDE.

Whatever Python finds by itself is found first, so no import changes its meaning.
"""

from __future__ import annotations

import os
import sys
import types
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, spec_from_file_location

FOLDER = os.path.dirname(os.path.abspath(__file__))


class TopFolder:
    """The folder that holds all the student's files, under the names that their imports give it."""

    def __init__(self, names: list[str]) -> None:
        self.names = names

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self.names:
            return None
        start = os.path.join(FOLDER, "__init__.py")
        if os.path.exists(start):
            return spec_from_file_location(name, start, submodule_search_locations=[FOLDER])
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [FOLDER]
        return spec


def package_of(file: str, top_names: list[str]) -> str:
    """Makes the folders around a file importable, and names the package that it is in.

    An empty name says that a relative import reaches the top folder.
    """
    folders = file.split("/")[:-1]
    sys.path += [os.path.join(FOLDER, *folders[:depth]) for depth in reversed(range(len(folders)))]
    climbs_to_top = "" in top_names
    free = [name for name in top_names if name and not find_spec(name.split(".")[0])]
    top = max(free, key=lambda name: name.count("."), default="submitted")
    sys.meta_path.append(TopFolder([*free, top]))
    # Under the name that absolute imports use, a module is loaded only once.
    is_top_needed = free or not folders or climbs_to_top
    return ".".join([top, *folders] if is_top_needed else folders)


def run(file: str, top_names: list[str]) -> None:
    path = os.path.join(FOLDER, file)
    sys.argv[0], sys.path[0] = path, os.path.dirname(path)
    main = types.ModuleType("__main__")
    main.__file__, main.__package__ = path, package_of(file, top_names)
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    sys.modules["__main__"] = main
    exec(code, vars(main))
