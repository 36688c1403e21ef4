"""Mastermind games as the bundled exercise wants them played."""

SECRETS = ["13732", "98765", "10016", "55291", "70408", "36984"]


def answer(guess: str, secret: str) -> tuple[int, int]:
    strikes = sum(a == b for a, b in zip(guess, secret, strict=True))
    shared = sum(min(guess.count(digit), secret.count(digit)) for digit in set(guess))
    return strikes, shared - strikes


def guesses(secret: str) -> list[str]:
    """Each is the first code that agrees with all the answers so far."""
    history: list[tuple[str, tuple[int, int]]] = []
    for number in range(int(secret) + 1):
        code = f"{number:05}"
        if all(answer(guess, code) == given for guess, given in history):
            history.append((code, answer(code, secret)))
    return [guess for guess, _ in history]
