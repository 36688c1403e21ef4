def count(text):
    return sum(1 for word in text.split())


def longest(text):
    return sorted(text.split(), key=len)[-1]
