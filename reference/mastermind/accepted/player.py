# Keeps the list of codes that are still possible, and always tries the first.
def score(guess, code):
    strikes = sum(map(str.__eq__, guess, code))
    common = sum(min(guess.count(digit), code.count(digit)) for digit in set(guess))
    return strikes, common - strikes


codes = [f"{number:05}" for number in range(100000)]
for _ in range(20):
    if not codes:
        break
    guess = codes[0]
    print(guess)
    answer = tuple(map(int, input().split()))
    if answer == (5, 0):
        break
    codes = [code for code in codes if score(guess, code) == answer]
