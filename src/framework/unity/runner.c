/* Runs the wanted Unity tests, and reports each to the judge.
 *
 * Unity is compiled with two names changed: its `UnityDefaultTestRun` is `judge_unity_run`, so that
 * RUN_TEST comes here first, and its `putchar` is `judge_unity_print`. */
#undef UnityDefaultTestRun
#undef putchar
#include "judge_report.c"
#include <unity.h>

struct test {
    void (*run)(void);
    const char *name, *file;
    int line, has_fixture;
};

void judge_unity_run(UnityTestFunction test, const char *name, const int line);

static struct test *added;
static size_t added_count;
static char printed[LONGEST_TEXT];
static size_t printed_length;

int judge_unity_print(int character) {
    if (printed_length + 1 < sizeof printed) printed[printed_length++] = (char)character;
    printed[printed_length] = '\0';
    return character;
}

/* Unity prints `file:line:test:FAIL: message`. */
static void report_failure(const char *name, const struct test *test) {
    char *mark = LIBC(strstr)(printed, ":FAIL"), *message, *at;
    long line = test->line;
    if (!mark) {
        judge_end(name, "failed", printed, test->file, line);
        return;
    }
    message = mark + LIBC(strlen)(":FAIL");
    message += LIBC(strspn)(message, ": ");
    message[LIBC(strcspn)(message, "\n")] = '\0';
    for (at = printed; at < mark; at++) {
        char *end;
        long number = *at == ':' ? LIBC(strtol)(at + 1, &end, 10) : 0;
        if (number > 0 && *end == ':') line = number;
    }
    judge_end(name, "failed", message, test->file, line);
}

static void run(const struct test *test) {
    const char *name = judge_name(test->file, test->name);
    const UNITY_COUNTER_TYPE failures = Unity.TestFailures, ignores = Unity.TestIgnores;
    if (!judge_wants(name)) return;
    printed[printed_length = 0] = '\0';
    judge_start(name);
    if (test->has_fixture) test->run();
    else judge_unity_run(test->run, test->name, test->line);
    if (Unity.TestFailures != failures) report_failure(name, test);
    else judge_end(name, Unity.TestIgnores != ignores ? "skipped" : "passed", "", NULL, 0);
}

void UnityDefaultTestRun(UnityTestFunction function, const char *name, const int line) {
    struct test test = {0};
    test.run = function, test.name = name, test.file = Unity.TestFile, test.line = line;
    run(&test);
}

void judge_add_test(void (*function)(void), const char *name, const char *file, int line,
                    int has_fixture) {
    struct test test = {0};
    test.run = function, test.name = name, test.file = file, test.line = line;
    test.has_fixture = has_fixture;
    added = (struct test *)realloc(added, (added_count + 1) * sizeof *added);
    added[added_count++] = test;
}

/* The instructor's `main` may end in any way, but an `exit` inside a test is not the end. */
static void finish(void) {
    if (!judge_is_in_test()) judge_finish();
}

__attribute__((constructor(102))) static void finish_at_exit(void) { atexit(finish); }

__attribute__((weak)) void setUp(void) {}
__attribute__((weak)) void tearDown(void) {}
__attribute__((weak)) void suiteSetUp(void) {}
__attribute__((weak)) int suiteTearDown(int failures) { return failures; }

__attribute__((weak)) int main(void) {
    size_t at;
    suiteSetUp();
    UnityBegin("");
    for (at = 0; at < added_count; at++) {
        Unity.TestFile = added[at].file;
        run(&added[at]);
    }
    suiteTearDown((int)Unity.TestFailures);
    return 0;
}
