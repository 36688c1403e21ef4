/* Makes the guesses that it is given as arguments, so that it does no work of its own. */
#include <stdio.h>

int main(int argc, char **argv) {
    int strikes, balls;
    for (int guess = 1; guess < argc; guess++) {
        puts(argv[guess]);
        fflush(stdout);
        if (scanf("%d %d", &strikes, &balls) != 2) return 1;
    }
    return 0;
}
