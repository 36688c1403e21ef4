#include <stdlib.h>
#include <string.h>

int main(void) {
    for (int block = 0; block < 1024; block++) memset(malloc(1 << 20), 'x', 1 << 20);
    return 0;
}
