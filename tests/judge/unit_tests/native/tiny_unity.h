/* As much of Unity's interface as these tests use, since no system package has Unity itself. */
#include <setjmp.h>
#include <stdio.h>

#define UNITY_COUNTER_TYPE unsigned
typedef void (*UnityTestFunction)(void);
extern struct State {
    const char *TestFile, *name;
    unsigned TestFailures, TestIgnores;
    jmp_buf end;
} Unity;

void setUp(void);
void UnityBegin(const char *file);
void UnityDefaultTestRun(UnityTestFunction test, const char *name, const int line);
void UnityEqual(int expected, int got, int line);

#define UNITY_BEGIN() UnityBegin(__FILE__)
#define UNITY_END() Unity.TestFailures
#define RUN_TEST(test) UnityDefaultTestRun(test, #test, __LINE__)
#define TEST_IGNORE() (Unity.TestIgnores++, longjmp(Unity.end, 1))
#define TEST_ASSERT_EQUAL(expected, got) UnityEqual(expected, got, __LINE__)

#ifdef AS_SOURCE
struct State Unity;

void UnityBegin(const char *file) { Unity.TestFile = file; }

void UnityDefaultTestRun(UnityTestFunction test, const char *name, const int line) {
    Unity.name = name;
    if (!setjmp(Unity.end)) setUp(), test();
}

void UnityEqual(int expected, int got, int line) {
    char said[200];
    if (expected == got) return;
    snprintf(said, sizeof said, "%s:%d:%s:FAIL: Expected %d Was %d\n", Unity.TestFile, line,
             Unity.name, expected, got);
    for (char *at = said; *at; at++) (void)putchar(*at);
    Unity.TestFailures++;
    longjmp(Unity.end, 1);
}
#endif
