# Right. Its prompt ends in a newline.
import random
import sys

print("Inserisci n e k:")
n, k = map(int, input().split())
for _ in range(int(sys.argv[1]) if len(sys.argv) > 1 else 1):
    throws = 1
    while sum(random.randint(1, k) for _ in range(n)) < n * k / 2:
        throws += 1
    print(throws)
