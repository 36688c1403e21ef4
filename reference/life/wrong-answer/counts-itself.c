/* Counts a cell among its own neighbours. */
#include <stdio.h>
#include <string.h>
#define N 45

int board[N][N], next[N][N];

int neighbours(int row, int col) {
    int count = 0;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = col - 1; c <= col + 1; c++)
            if (r >= 0 && r < N && c >= 0 && c < N) count += board[r][c];
    return count;
}

int main(void) {
    int cells, r, c;
    scanf("%d", &cells);
    while (cells-- > 0 && scanf("%d %d", &r, &c) == 2) board[r][c] = 1;
    for (int step = 1; step <= N; step++) {
        for (r = 0; r < N; r++)
            for (c = 0; c < N; c++) {
                int n = neighbours(r, c);
                next[r][c] = n == 3 || (n < 5 && board[r][c]);
            }
        memcpy(board, next, sizeof board);
        if (step == 3 || (step <= 10 && step % 2 == 0) || step == 20 || step == 30 || step == 45) {
            printf("Passo %d\n", step);
            for (r = 0; r < N; r++) {
                for (c = 0; c < N; c++) putchar(board[r][c] ? '*' : ' ');
                putchar('\n');
            }
        }
    }
    return 0;
}
