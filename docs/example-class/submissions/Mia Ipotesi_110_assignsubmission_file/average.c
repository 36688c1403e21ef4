#include <stdio.h>

int main(void) {
    int m, z;
    long tot = 0;
    scanf("%d", &m);
    for (int i = 0; i < m; i++) {
        scanf("%d", &z);
        tot += z
    }
    printf("%.2f\n", m ? (double)tot / m : 0.0);
    return 0;
}
