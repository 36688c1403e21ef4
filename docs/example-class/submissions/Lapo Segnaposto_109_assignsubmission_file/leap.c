#include <stdio.h>

int main(void) {
    int when;
    scanf("%d", &when);
    puts(when % 4 == 0 ? "yes" : "no");
    return 0;
}
