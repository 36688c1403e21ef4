#include <stdio.h>
#include "twice.h"

int main(void) {
    int n;
    return scanf("%d", &n) != 1 || printf("%d\n", twice(n)) < 0;
}
