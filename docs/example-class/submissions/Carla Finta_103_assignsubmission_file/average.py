import sys

count, *values = map(int, sys.stdin.read().split())
sum = sum(values)
print(f"{sum / count if count else 0:.2f}")
