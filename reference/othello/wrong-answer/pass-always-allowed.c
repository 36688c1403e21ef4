/* Never checks that a player who passes has no move. */
#include <stdio.h>
#include <string.h>

char board[8][8];

int inside(int r, int c) { return r >= 0 && r < 8 && c >= 0 && c < 8; }

/* Counts the discs that a move would flip, and flips them if asked. */
int flips(int r, int c, char me, int apply) {
    char other = me == 'N' ? 'B' : 'N';
    int total = 0;
    if (!inside(r, c) || board[r][c] != '.')
        return 0;
    for (int dr = -1; dr <= 1; dr++)
        for (int dc = -1; dc <= 1; dc++) {
            int i = r + dr, j = c + dc, run = 0;
            if (dr == 0 && dc == 0)
                continue;
            while (inside(i, j) && board[i][j] == other)
                i += dr, j += dc, run++;
            if (!inside(i, j) || board[i][j] != me)
                continue;
            total += run;
            for (int k = 1; apply && k <= run; k++)
                board[r + k * dr][c + k * dc] = me;
        }
    if (apply && total > 0)
        board[r][c] = me;
    return total;
}

int main(int argc, char **argv) {
    FILE *file = argc > 1 ? fopen(argv[1], "r") : NULL;
    char move[8], me = 'N';
    int white = 0, black = 0;
    if (!file)
        return 1;
    memset(board, '.', sizeof board);
    board[3][3] = board[4][4] = 'B';
    board[3][4] = board[4][3] = 'N';
    while (fscanf(file, "%7s", move) == 1) {
        if (move[0] != '-' && !flips(move[1] - '1', move[0] - 'a', me, 1)) {
            fprintf(stderr, "Mossa non valida: %s\n", move);
            return 1;
        }
        me = me == 'N' ? 'B' : 'N';
    }
    printf(" abcdefgh\n");
    for (int r = 0; r < 8; r++) {
        printf("%d%.8s\n", r + 1, board[r]);
        for (int c = 0; c < 8; c++)
            white += board[r][c] == 'B', black += board[r][c] == 'N';
    }
    printf("\n%d pedine bianche\n%d pedine nere\n", white, black);
    puts(black > white ? "Vince il Nero" : white > black ? "Vince il Bianco" : "Pareggio");
    return 0;
}
