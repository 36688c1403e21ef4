# Marks face k in a list whose last index is k - 1.
import random
import sys

n, k = map(int, input().split())
for _ in range(int(sys.argv[1]) if len(sys.argv) > 1 else 1):
    throws = 0
    seen = []
    while 2 * sum(seen) < k:
        seen = [0] * k
        for _ in range(n):
            seen[random.randint(1, k)] = 1
        throws += 1
    print(throws)
