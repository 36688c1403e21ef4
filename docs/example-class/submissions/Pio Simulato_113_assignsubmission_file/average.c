#include <stdio.h>

int main(void) {
    int total, number;
    long sum = 0;
    scanf("%d", &total);
    for (int i = 0; i < total; i++) {
        scanf("%d", &number);
        sum += number;
    }
    printf("%.2f\n", total ? (double)sum / total : 0.0);
    return 0;
}
