#include <stdio.h>

int main(void) {
    int date;
    scanf("%d", &date);
    puts(date % 4 == 0 && (date % 100 != 0 || date % 400 == 0) ? "yes" : "no");
    return 0;
}
