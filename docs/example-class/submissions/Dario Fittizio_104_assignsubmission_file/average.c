#include <stdio.h>

int main(void) {
    int k, a;
    int s = 0;
    scanf("%d", &k);
    for (int i = 0; i < k; i++) {
        scanf("%d", &a);
        s += a;
    }
    printf("%.2f\n", (double)(s / k));
    return 0;
}
