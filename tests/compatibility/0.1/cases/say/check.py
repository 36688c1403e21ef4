import sys

with open(sys.argv[3] + "score_multiplier.txt", "w") as score:
    score.write(sys.argv[4])
sys.exit(42 if sys.stdin.read() == open(sys.argv[1]).read() else 43)
