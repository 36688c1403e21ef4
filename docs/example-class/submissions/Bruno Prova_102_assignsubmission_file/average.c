#include <stdio.h>

int main(void) {
    int n, v;
    int total = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &v);
        total += v;
    }
    printf("%.2f\n", (double)(total / n));
    return 0;
}
