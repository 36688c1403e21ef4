#include <stdio.h>

int main(void) {
    int y;
    scanf("%d", &y);
    puts(y % 4 == 0 ? "yes" : "no");
    return 0;
}
