#include <stdio.h>

int main(void) {
    int count, value;
    long total = 0;
    scanf("%d", &count);
    for (int i = 0; i < count; i++) {
        scanf("%d", &value);
        total += value;
    }
    printf("%.2f\n", count ? (double)total / count : 0.0);
    return 0;
}
