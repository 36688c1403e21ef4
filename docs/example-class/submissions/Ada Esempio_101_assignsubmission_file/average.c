#include <stdio.h>

int main(void) {
    int n, x;
    long sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &x);
        sum += x;
    }
    printf("%.2f\n", n ? (double)sum / n : 0.0);
    return 0;
}
