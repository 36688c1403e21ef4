#include <stdio.h>

int main(void) {
    int x;
    scanf("%d", &x);
    puts(x % 4 == 0 && (x % 100 != 0 || x % 400 == 0) ? "yes" : "no");
    return 0;
}
