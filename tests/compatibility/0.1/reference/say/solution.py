import shutil
import sys

order = sys.argv[1:]
if order == ["cycle"]:
    print("1 2 3 " * 2000)
elif order == ["copy"]:
    shutil.copyfile("in.txt", "out.txt")
elif order == ["fail"]:
    print("error: as asked", file=sys.stderr)
    sys.exit(3)
elif order == ["guess"]:
    print("00")
    input()
else:
    for line in sys.stdin:
        print(line, end="")
