#include <stdio.h>

int main(void) {
    int anno;
    scanf("%d", &anno);
    puts(anno % 4 == 0 && (anno % 100 != 0 || anno % 400 == 0) ? "yes" : "no");
    return 0;
}
