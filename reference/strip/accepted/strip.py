# Reads a line at a time. Python's integers never overflow.
from math import prod

n, m = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(n)]
zeros = [row.index(0) if 0 in row else -1 for row in rows]
balanced = (
    all(0 < zero < m - 1 for zero in zeros)
    and all(abs(a - b) <= 1 for a, b in zip(zeros, zeros[1:]))
    and sum(sum(row[:zero]) for row, zero in zip(rows, zeros))
    == prod(prod(row[zero + 1 :]) for row, zero in zip(rows, zeros))
)
print("true" if balanced else "false")
