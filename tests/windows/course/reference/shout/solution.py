import sys
from pathlib import Path

lines = [*sys.stdin, Path("texts/ending.txt").read_text()]
print("".join(lines).upper(), end="")
Path("count.txt").write_text(f"{len(lines)}\nlines\n")
