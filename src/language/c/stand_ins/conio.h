#include <stdio.h>
#define getch() getchar()
#define getche() getchar()
#define _getch() getchar()
#define clrscr() ((void)0)
