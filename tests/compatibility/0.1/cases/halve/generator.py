import sys

print(2 * int(float(next(sys.stdin, 0)) * 100))
