/* Rolls one die and lets it stand for all n. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int play(int n, int k) {
    int throws = 0, sum;
    do {
        sum = n * (rand() % k + 1);
        throws++;
    } while (2 * sum < n * k);
    return throws;
}

int main(int argc, char **argv) {
    int players = argc > 1 ? atoi(argv[1]) : 1, n, k;
    srand(time(NULL));
    scanf("%d %d", &n, &k);
    for (int p = 0; p < players; p++) printf("%d\n", play(n, k));
    return 0;
}
