#include <stdio.h>

int main(void) {
    int value;
    scanf("%d", &value);
    puts(value % 4 == 0 && (value % 100 != 0 || value % 400 == 0) ? "yes" : "no");
    return 0;
}
