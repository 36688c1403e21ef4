"""Prints the standard library's names, and then all that a package could have changed at Python's
start, as a program that imports only the modules named in the arguments would meet it."""

import builtins
import sys


def origin(value: object) -> str:
    """Where a function or class was defined, or else the type of the value."""
    if callable(value):
        return str(getattr(value, "__module__", None))
    return type(value).__name__


print(*sorted(sys.stdlib_module_names))
print(sys.getrecursionlimit(), sys.gettrace(), sys.getprofile())
print(getattr(sys, "get_int_max_str_digits", int)())
for stream in sys.stdin, sys.stdout, sys.stderr:
    print(type(stream), stream.encoding, stream.errors, stream.line_buffering)
for module in [builtins, *map(__import__, sys.argv[1:])]:
    print(module.__name__, getattr(module, "__file__", None))
    for name, value in sorted(vars(module).items()):
        if name == "__import__" or not (name.startswith("_") or name == "abc"):
            print(name, origin(value))
