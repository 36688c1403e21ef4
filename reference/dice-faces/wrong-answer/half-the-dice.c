/* Compares the faces that show with half of n, not half of k. Gives up after 100 throws. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int play(int n, int k) {
    int throws = 0, showing;
    do {
        int seen[21] = {0};
        showing = 0;
        for (int i = 0; i < n; i++) seen[rand() % k + 1] = 1;
        for (int face = 1; face <= k; face++) showing += seen[face];
        throws++;
    } while (2 * showing < n && throws < 100);
    return throws;
}

int main(int argc, char **argv) {
    int players = argc > 1 ? atoi(argv[1]) : 1, n, k;
    srand(time(NULL));
    scanf("%d %d", &n, &k);
    for (int p = 0; p < players; p++) printf("%d\n", play(n, k));
    return 0;
}
