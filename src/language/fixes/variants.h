/* Stands before a student's file whose versions share a build. It includes no header, so that it
   neither supplies a name that the student forgot nor clashes with one of theirs. */
#ifndef JUDGE_VARIANTS
#define JUDGE_VARIANTS
#define JUDGE_QUOTED(text) #text
#define JUDGE_PREFIXED(prefix, name) __asm__(JUDGE_QUOTED(prefix) name)
#define JUDGE_FROM_LIBC(name) JUDGE_PREFIXED(__USER_LABEL_PREFIX__, name)
extern char *judge_getenv(const char *) JUDGE_FROM_LIBC("getenv");
extern long judge_atol(const char *) JUDGE_FROM_LIBC("atol");
#ifdef _WIN32
/* There is no dprintf, and every use of it here prints one number. */
extern int judge_sprintf(char *, const char *, ...) JUDGE_FROM_LIBC("sprintf");
extern int judge_write(int, const void *, unsigned) JUDGE_FROM_LIBC("_write");
static void judge_dprintf(int stream, const char *format, long number) {
    char text[32];
    judge_write(stream, text, (unsigned)judge_sprintf(text, format, number));
}
#else
extern int judge_dprintf(int, const char *, ...) JUDGE_FROM_LIBC("dprintf");
#endif
extern int judge_fflush(void *) JUDGE_FROM_LIBC("fflush");
extern void judge_exit(int) JUDGE_FROM_LIBC("_exit");

static long judge_chosen, judge_steps, judge_most_steps;
static char judge_has_run[1 << 16];

__attribute__((constructor(101))) static void judge_start(void) {
    if (judge_getenv("JUDGE_VERSION")) {
        judge_chosen = judge_atol(judge_getenv("JUDGE_VERSION"));
        judge_most_steps = judge_atol(judge_getenv("JUDGE_STEPS"));
    }
}

static int judge_step(void) {
    if (++judge_steps == judge_most_steps) judge_exit(124);
    if (judge_chosen < 0 && (judge_steps & (judge_steps - 1)) == 0) judge_dprintf(2, "\036s%ld\037", judge_steps);
    return 1;
}

static void judge_runs(int site) {
    if (judge_chosen < 0 && !judge_has_run[site & 0xffff]) {
        judge_has_run[site & 0xffff] = 1;
        judge_dprintf(2, "\036%d\037", site);
    }
}

static void judge_prints(int site) {
    judge_runs(site);
    if (judge_chosen == -2) {
        judge_fflush(0);
        judge_dprintf(1, "\036%d\037", site);
    }
}
#endif
