import sys

word = open(sys.argv[1]).read()
print(word)
sys.exit(42 if input() == word else 43)
