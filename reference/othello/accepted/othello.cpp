// An empty frame around the board ends every line, so no walk checks its bounds.
#include <cstdio>
#include <fstream>
#include <string>

std::string board(100, '.');

int play(std::string &cells, int row, int column, char me) {
    int square = row * 10 + column, flipped = 0;
    if (row < 1 || row > 8 || column < 1 || column > 8 || cells[square] != '.') return 0;
    for (int step : {-11, -10, -9, -1, 1, 9, 10, 11}) {
        int end = square + step;
        while (cells[end] != '.' && cells[end] != me) end += step;
        if (cells[end] != me) continue;
        for (int at = square + step; at != end; at += step) cells[at] = me, flipped++;
    }
    cells[square] = me;
    return flipped;
}

bool must_pass(char me) {
    for (int square = 0; square < 100; square++) {
        std::string copy = board;
        if (play(copy, square / 10, square % 10, me)) return false;
    }
    return true;
}

int main(int, char **argv) {
    board[44] = board[55] = 'B';
    board[45] = board[54] = 'N';
    std::ifstream file(argv[1]);
    std::string move;
    for (char me = 'N'; file >> move; me = me == 'N' ? 'B' : 'N') {
        if (move == "--" ? must_pass(me) : play(board, move[1] - '0', move[0] - 'a' + 1, me))
            continue;
        std::fprintf(stderr, "%c cannot play %s\n", me, move.c_str());
        return 1;
    }
    int white = 0, black = 0;
    for (char cell : board) white += cell == 'B', black += cell == 'N';
    std::puts(" abcdefgh");
    for (int row = 1; row <= 8; row++) std::printf("%d%.8s\n", row, &board[row * 10 + 1]);
    std::printf("\n%d pedine bianche\n%d pedine nere\n", white, black);
    std::puts(black > white ? "Vince il Nero" : white > black ? "Vince il Bianco" : "Pareggio");
}
