#include <stdio.h>

int main(void) {
    int size, next;
    long total = 0;
    scanf("%d", &size);
    for (int i = 0; i < size; i++) {
        scanf("%d", &next);
        total += next;
    }
    printf("%.2f\n", (double)total / size);
    return 0;
}
