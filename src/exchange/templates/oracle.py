"""Talks with the student's program: what that prints is read here, and the other way round."""

import sys
from pathlib import Path
from typing import NoReturn

ACCEPT, REJECT = 42, 43
case_input, _answer, feedback = map(Path, sys.argv[1:4])


def reject(message: str) -> NoReturn:
    (feedback / "teammessage.txt").write_text(message)
    sys.exit(REJECT)


secret = int(case_input.read_text())
for _ in range(7):
    line = sys.stdin.buffer.readline()
    try:
        guess = int(line)
    except ValueError:
        reject("A guess must be a whole number on a line of its own.")
    if guess == secret:
        print("correct", flush=True)
        sys.exit(ACCEPT)
    print("higher" if secret > guess else "lower", flush=True)
reject("The number was not found in 7 guesses.")
