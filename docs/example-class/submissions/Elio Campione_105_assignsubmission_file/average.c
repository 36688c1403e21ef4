#include <stdio.h>

int main(void) {
    int n, num;
    int somma = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &num);
        somma += num;
    }
    printf("%.2f\n", n ? (double)somma / n : 0.0);
    return 0;
}
