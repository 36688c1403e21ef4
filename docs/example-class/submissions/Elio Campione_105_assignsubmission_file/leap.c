#include <stdio.h>

int main(void) {
    int a;
    scanf("%d", &a);
    puts(a % 4 == 0 && (a % 100 != 0 || a % 400 == 0) ? "yes" : "no");
    return 0;
}
