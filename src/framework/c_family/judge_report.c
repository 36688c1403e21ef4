/* The judge's protocol, in the part of C that is C++ too. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "judge_report.h"
#include "judge_tests.h"
#include <dlfcn.h>
#include <fcntl.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LONGEST_TEXT 8000
#define SANITIZER_EXIT 99
/* The C library's function, even if the submission has a `write` or a `strcmp` of its own. */
#define LIBC(name) (dlsym(RTLD_NEXT, #name) ? (__typeof__(&name))dlsym(RTLD_NEXT, #name) : &name)

#ifdef __cplusplus
extern "C" char *__cxa_demangle(const char *, char *, size_t *, int *);
#endif
#ifdef __ELF__
#ifdef __cplusplus
extern "C"
#endif
    int __lsan_do_recoverable_leak_check(void) __attribute__((weak));
#endif

struct given_name {
    char *name; /* First, so that `by_text` orders these too. */
    int uses;
};

static char *secret, **wanted;
static size_t wanted_count;
static void *given_names;
static int events = -1, program_index, programs, is_in_test;
static pid_t runner;
static const char *current = "";

static int by_text(const void *left, const void *right) {
    return LIBC(strcmp)(*(char *const *)left, *(char *const *)right);
}

/* The earliest priority that is not the system's: before the submission's static initialisers. */
__attribute__((constructor(101))) static void read_request(void) {
    char *line = NULL;
    size_t size = 0;
    while (LIBC(getline)(&line, &size, stdin) > 0) {
        line[LIBC(strcspn)(line, "\n")] = '\0';
        if (secret) {
            wanted = (char **)realloc(wanted, (wanted_count + 1) * sizeof *wanted);
            wanted[wanted_count++] = LIBC(strdup)(line);
        } else {
            secret = LIBC(strdup)(line);
        }
    }
    free(line);
    if (wanted) LIBC(qsort)(wanted, wanted_count, sizeof *wanted, by_text);
    /* The request may be a file, which could be read again. */
    if (!freopen("/dev/null", "r", stdin)) fclose(stdin);
    events = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 100);
    if (events < 0) events = LIBC(dup)(STDOUT_FILENO);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    runner = LIBC(getpid)();
    if (LIBC(getenv)("JUDGE_PROGRAM")) program_index = LIBC(atoi)(LIBC(getenv)("JUDGE_PROGRAM"));
    if (LIBC(getenv)("JUDGE_PROGRAMS")) programs = LIBC(atoi)(LIBC(getenv)("JUDGE_PROGRAMS"));
}

/* Events are written with no help from the heap, which a test may have filled or damaged. */
static char event[24 * LONGEST_TEXT];
static size_t event_length;

static void add(const char *text) {
    while (*text) event[event_length++] = *text++;
}

static void add_field(const char *key, const char *text) {
    size_t at;
    add("\""), add(key), add("\":\"");
    for (at = 0; text[at] && at < LONGEST_TEXT; at++) {
        char shown[8] = {0};
        unsigned char byte = (unsigned char)text[at];
        shown[0] = text[at];
        if (byte < ' ' || byte == '"' || byte == '\\') {
            LIBC(snprintf)(shown, sizeof shown, "\\u%04x", byte);
        }
        add(shown);
    }
    add("\"");
}

static void begin_event(const char *kind, const char *name) {
    event_length = 0;
    add("\n"), add(secret ? secret : ""), add(" {");
    add_field("event", kind);
    if (name) add(","), add_field("name", name);
}

static void send_event(void) {
    size_t sent = 0;
    add("}\n");
    fflush(stdout);
    /* A child that a test forks comes back here too. */
    while (LIBC(getpid)() == runner && sent < event_length) {
        ssize_t count = LIBC(write)(events, event + sent, event_length - sent);
        if (count <= 0) _exit(EXIT_FAILURE);
        sent += (size_t)count;
    }
}

static const char *after_last(const char *text, char mark) {
    const char *at;
    for (at = text; *at; at++) {
        if (*at == mark) text = at + 1;
    }
    return text;
}

static char *with_stem(const char *file, const char *name) {
    const char *start = file ? after_last(file, '/') : "";
    const int length = (int)(after_last(start, '.') - start);
    size_t size = LIBC(strlen)(start) + LIBC(strlen)(name) + 1;
    char *whole = (char *)malloc(size), *at;
    LIBC(snprintf)(whole, size, "%.*s%s", length, start, name);
    for (at = whole; *at; at++) {
        if ((unsigned char)*at < ' ') *at = ' ';
    }
    return whole;
}

const char *judge_name(const char *file, const char *name) {
    struct given_name *fresh = (struct given_name *)calloc(1, sizeof *fresh), *known;
    fresh->name = with_stem(file, name);
    known = *(struct given_name **)LIBC(tsearch)(fresh, &given_names, by_text);
    if (++known->uses > 1) {
        size_t size = LIBC(strlen)(known->name) + 16;
        fresh->name = (char *)realloc(fresh->name, size);
        LIBC(snprintf)(fresh->name, size, "%s[%d]", known->name, known->uses);
        LIBC(tsearch)(fresh, &given_names, by_text);
    }
    return fresh->name;
}

int judge_wants(const char *name) {
    return !wanted || LIBC(bsearch)(&name, wanted, wanted_count, sizeof *wanted, by_text);
}

int judge_runs_disabled(void) { return LIBC(getenv)("JUDGE_RUN_DISABLED") != NULL; }

int judge_is_in_test(void) { return is_in_test; }

void judge_suite(const char *file, const char *name) {
    static char *suite;
    free(suite);
    current = suite = with_stem(file, name);
    begin_event("suite", current);
    send_event();
}

void judge_start(const char *name) {
    current = name, is_in_test = 1;
    begin_event("start", name);
    send_event();
}

void judge_end(const char *name, const char *status, const char *message, const char *file,
               long line) {
    current = "", is_in_test = 0;
    begin_event("end", name);
    add(","), add_field("status", status);
    add(","), add_field("message", message);
    if (file && line > 0) {
        char number[40];
        LIBC(snprintf)(number, sizeof number, ",\"line\":%ld}]", line);
        add(",\"frames\":[{"), add_field("file", file), add(number);
    }
    send_event();
}

void judge_undefined(const char *symbol) {
    int is_blamed = *current != '\0';
#ifdef __cplusplus
    const char *readable = strncmp(symbol, "_Z", 2) ? NULL : __cxa_demangle(symbol, 0, 0, 0);
    if (readable) symbol = readable;
#endif
    if (is_blamed) judge_end(current, "undefined", symbol, NULL, 0);
    else fprintf(stderr, "undefined reference to `%s'\n", symbol);
    /* With any other status, a death test would pass. */
    _exit(is_blamed ? EXIT_SUCCESS : EXIT_FAILURE);
}

/* It takes this process's place, so the check for leaks at exit is made here. */
static void run_next_program(void) {
    char text[4096];
    size_t at;
    FILE *request;
#ifdef __ELF__
    if (__lsan_do_recoverable_leak_check && __lsan_do_recoverable_leak_check()) {
        LIBC(setenv)("JUDGE_HAS_LEAKED", "1", 1);
    }
#endif
    request = fopen(".judge_request", "w+");
    if (!request) _exit(EXIT_FAILURE);
    LIBC(remove)(".judge_request");
    fprintf(request, "%s\n", secret);
    for (at = 0; at < wanted_count; at++) fprintf(request, "%s\n", wanted[at]);
    LIBC(rewind)(request);
    fflush(stdout);
    LIBC(dup2)(fileno(request), STDIN_FILENO);
    LIBC(dup2)(events, STDOUT_FILENO);
    fcntl(fileno(request), F_SETFD, fileno(request) == STDIN_FILENO ? 0 : FD_CLOEXEC);
    LIBC(snprintf)(text, sizeof text, "%d", program_index + 1);
    LIBC(setenv)("JUDGE_PROGRAM", text, 1);
    LIBC(snprintf)(text, sizeof text, "%s/program-%d", LIBC(getenv)("JUDGE_FOLDER"), program_index + 1);
    LIBC(execl)(text, text, (char *)NULL);
    perror(text);
    _exit(EXIT_FAILURE);
}

void judge_finish(void) {
    if (LIBC(getpid)() != runner) return;
    if (program_index + 1 < programs) run_next_program();
    begin_event("done", NULL);
    send_event();
    if (LIBC(getenv)("JUDGE_HAS_LEAKED")) _exit(SANITIZER_EXIT);
}
