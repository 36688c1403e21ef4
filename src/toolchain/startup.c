/* Linked into C and C++ programs on Windows, so that they behave as they do elsewhere.
   It is compiled with the course's own flags, so it must be clean as C89 and as C++. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
/* STATUS_FATAL_APP_EXIT. An older C library aborts with 3, which a program may also return. */
#define ABORTED 0x40000015

#ifdef __cplusplus
extern "C" {
#endif
/* MinGW would replace an argument such as `*` by the names of files. */
#ifdef __MINGW64_VERSION_MAJOR
__attribute__((used)) int _dowildcard = 0;
#else
__attribute__((used)) int _CRT_glob = 0;
#endif
#ifdef __cplusplus
}
#endif

static void end_as_aborted(int number) {
    (void)number;
    fflush(stderr);
    _exit(ABORTED);
}

__attribute__((constructor(101))) static void start(void) {
    /* Where a terminal would have shown a prompt, a pipe's buffer would keep it back. */
    if (getenv("JUDGE_UNBUFFERED")) setvbuf(stdout, NULL, _IONBF, 0);
    setvbuf(stderr, NULL, _IONBF, 0);
    signal(SIGABRT, end_as_aborted);
}
#endif
