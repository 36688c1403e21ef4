#include <stdio.h>

int main(void) {
    int len, item;
    int acc = 0;
    scanf("%d", &len);
    for (int i = 0; i < len; i++) {
        scanf("%d", &item);
        acc += item;
    }
    printf("%.2f\n", (double)(acc / len));
    return 0;
}
