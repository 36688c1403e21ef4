#include <stdio.h>

int main(void) {
    int n, e;
    int t = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &e);
        t += e;
    }
    printf("%.2f\n", (double)(t / n));
    return 0;
}
