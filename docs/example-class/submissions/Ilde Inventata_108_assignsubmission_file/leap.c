#include <stdio.h>

int main(void) {
    int input;
    scanf("%d", &input);
    puts(input % 4 == 0 && (input % 100 != 0 || input % 400 == 0) ? "yes" : "no");
    return 0;
}
