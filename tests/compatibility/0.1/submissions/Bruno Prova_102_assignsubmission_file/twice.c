#include "twice.h"
int twice(int n) { int unused; return 2 * n; }
