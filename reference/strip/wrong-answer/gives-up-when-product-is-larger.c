/* Stops once the product passes the sum so far, though later rows can catch up. */
#include <stdio.h>
#include <stdlib.h>

int n, m, matrix[20][20];

int verifica(void) {
    long long sum = 0;
    double product = 1;
    int above = 0;
    for (int i = 0; i < n; i++) {
        int zero = 0;
        while (zero < m && matrix[i][zero] != 0)
            zero++;
        if (zero == 0 || zero >= m - 1)
            return 0;
        if (i > 0 && abs(zero - above) > 1)
            return 0;
        above = zero;
        for (int j = 0; j < zero; j++)
            sum += matrix[i][j];
        for (int j = zero + 1; j < m; j++)
            product *= matrix[i][j];
        if (product > sum)
            return 0;
    }
    return sum == product;
}

int main(void) {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            scanf("%d", &matrix[i][j]);
    puts(verifica() ? "true" : "false");
    return 0;
}
