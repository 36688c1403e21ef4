/* Included before each of the instructor's files. It must bring in no other header. */
#ifdef __cplusplus
int judge_run_all_tests();
extern "C" {
#endif

/* The body of a function that nothing defines. It ends the test that reached it. */
void judge_undefined(const char *symbol) __attribute__((noreturn));

void judge_add_test(void (*test)(void), const char *name, const char *file, int line,
                    int has_fixture);

#ifdef __cplusplus
}
#endif
