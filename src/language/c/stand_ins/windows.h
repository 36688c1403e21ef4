#include <stdlib.h>
#define Sleep(milliseconds) ((void)(milliseconds))
#define SetConsoleOutputCP(page) ((void)0)
#define SetConsoleCP(page) ((void)0)
