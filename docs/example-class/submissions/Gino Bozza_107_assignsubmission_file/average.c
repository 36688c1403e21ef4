#include <stdio.h>

int main(void) {
    int n, t;
    long s = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &t);
        s += t;
    }
    printf("Average: %.2f\n", n ? (double)s / n : 0.0);
    return 0;
}
