#include <stdio.h>

int main(void) {
    int yr;
    scanf("%d", &yr);
    puts(yr % 4 == 0 ? "yes" : "no");
    return 0;
}
