#include "twice.h"
int twice(int n) { return n + n; }
