/* Sums its input a byte at a time, and reads on past the end. */
#include <stdio.h>
#include <unistd.h>

int main(void) {
    unsigned char byte;
    long count = 0, sum = 0;
    while (read(0, &byte, 1) == 1) count++, sum += byte;
    for (int again = 0; again < 10000; again++) count += read(0, &byte, 1);
    printf("%ld %ld\n", count, sum);
    return 0;
}
