#include <stdio.h>

int main(void) {
    int year;
    scanf("%d", &year);
    puts(year > 0 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? "yes" : "no");
    return 0;
}
