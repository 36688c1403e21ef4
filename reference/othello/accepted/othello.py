# Keeps only the occupied squares, in a dictionary, and leaves errors to an exception.
import sys

SQUARES = [(row, column) for row in range(8) for column in range(8)]
board = {(3, 3): "B", (4, 4): "B", (3, 4): "N", (4, 3): "N"}


def flips(square, me, other):
    if square not in SQUARES or square in board:
        return []
    flipped = []
    for down in (-1, 0, 1):
        for right in (-1, 0, 1):
            run, at = [], (square[0] + down, square[1] + right)
            while board.get(at) == other:
                run.append(at)
                at = (at[0] + down, at[1] + right)
            if board.get(at) == me:
                flipped += run
    return flipped


me, other = "N", "B"
for move in open(sys.argv[1]).read().split():
    if move == "--":
        if any(flips(square, me, other) for square in SQUARES):
            raise ValueError("illegal pass")
    else:
        square = (int(move[1]) - 1, ord(move[0]) - ord("a"))
        flipped = flips(square, me, other)
        if not flipped:
            raise ValueError("illegal move " + move)
        for at in flipped + [square]:
            board[at] = me
    me, other = other, me

print(" abcdefgh")
for row in range(8):
    print(row + 1, *(board.get((row, column), ".") for column in range(8)), sep="")
white = list(board.values()).count("B")
black = len(board) - white
print(f"\n{white} pedine bianche\n{black} pedine nere")
print("Pareggio" if white == black else "Vince il " + ("Nero" if black > white else "Bianco"))
