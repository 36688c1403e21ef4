#include <stdio.h>

int main(void) {
    int number;
    scanf("%d", &number);
    puts(number % 4 == 0 && (number % 100 != 0 || number % 400 == 0) ? "yes" : "no");
    return 0;
}
