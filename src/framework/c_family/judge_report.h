/* How a C or C++ runner learns which tests are wanted, and reports on them. */
#ifndef JUDGE_REPORT_H
#define JUDGE_REPORT_H

#ifdef __cplusplus
extern "C" {
#endif

/* The judge's name for a test: on one line, and unlike those before. It starts with the stem of
 * `file`, which may be null. */
const char *judge_name(const char *file, const char *name);
int judge_wants(const char *name);
int judge_runs_disabled(void);

void judge_suite(const char *file, const char *name);
void judge_start(const char *name);
int judge_is_in_test(void);
/* `file` may be null. */
void judge_end(const char *name, const char *status, const char *message, const char *file,
               long line);
/* Goes on to the next test file's program, or reports that all is done. */
void judge_finish(void);

#ifdef __cplusplus
}
#endif

#endif
