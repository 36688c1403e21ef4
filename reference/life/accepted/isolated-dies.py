# Right, under the reading in which an isolated cell dies. Its prompt ends in a newline.
N = 45


def neighbours(board, row, col):
    count = 0
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            if 0 <= r < N and 0 <= c < N and (r, c) != (row, col) and board[r][c] == "*":
                count += 1
    return count


def next_state(board, row, col):
    count = neighbours(board, row, col)
    if count == 3:
        return "*"
    return board[row][col] if count in (1, 2, 4) else " "


board = [[" "] * N for _ in range(N)]
print("Inserisci il numero di cellule e le loro posizioni:")
for _ in range(int(input())):
    row, col = map(int, input().split())
    board[row][col] = "*"
for step in range(1, N + 1):
    board = [[next_state(board, r, c) for c in range(N)] for r in range(N)]
    if step in (2, 3, 4, 6, 8, 10, 20, 30, 45):
        print("Passo", step)
        for line in board:
            print("".join(line).rstrip())
