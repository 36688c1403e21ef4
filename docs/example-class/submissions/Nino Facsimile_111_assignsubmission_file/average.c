#include <stdio.h>

int main(void) {
    int quanti, x;
    long somma = 0;
    scanf("%d", &quanti);
    for (int i = 0; i < quanti; i++) {
        scanf("%d", &x);
        somma += x;
    }
    printf("%.2f\n", quanti ? (double)somma / quanti : 0.0);
    return 0;
}
