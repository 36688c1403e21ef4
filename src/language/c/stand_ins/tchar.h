#include <stdio.h>
#define _tmain main
#define _TCHAR char
#define TCHAR char
#define _T(text) text
#define _TEXT(text) text
#define _tprintf printf
#define _tscanf scanf
#define _putts puts
#define _tcslen strlen
#define _tcscmp strcmp
#define _tcscpy strcpy
#define _ttoi atoi
#define _tstoi atoi
