/* Makes one call of the student's code, and reports what came of it. This is C and C++ at once.
   It does without <string.h>, whose functions students are often asked to write. */
#pragma GCC system_header
#include "judge_report.h"
#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
#include <cxxabi.h>
#include <exception>
#include <typeinfo>
#endif

/* Just past what the judge reads, so that it can say which limit was met. */
enum { DEEPEST = 205, LONGEST = 5 << 20, MOST_KEPT = 1 << 16 };

struct judge_call {
    const char *id;
    void (*make)(void);
};

static FILE *report;
static long written;
static int has_started, depth;
static struct { const void *address, *type; } around[DEEPEST];
/* The memory that a call returns is its caller's to free, and so no leak. */
static const void *volatile kept[MOST_KEPT];
static int kept_count;

static void keep(const void *address) {
    if (kept_count < MOST_KEPT) kept[kept_count++] = address;
}

void judge_exit(void) { exit(0); }

static void put(char character) {
    putc(character, report);
    if (++written > LONGEST) judge_exit();
}

void judge_text(const char *text) {
    while (*text) put(*text++);
}

static void quote(const char *text, judge_size length, char mark) {
    put(mark);
    for (; length > 0; length--, text++) {
        if (*text == mark || *text == '\\') put('\\');
        put(*text);
    }
    put(mark);
}

void judge_quoted(const char *text, judge_size length) { quote(text, length, '"'); }

void judge_characters(const char *text, judge_size most) {
    judge_size length = 0;
    while (length < most && text[length]) length++;
    judge_quoted(text, length);
}

void judge_bool(const void *at, judge_size size) { judge_text(*(const char *)at ? "true" : "false"); }

void judge_char(const void *at, judge_size size) { quote((const char *)at, 1, '\''); }

void judge_signed(const void *at, judge_size size) {
    written += fprintf(report, "%lld",
        size == 1 ? *(const signed char *)at : size == sizeof(short) ? *(const short *)at
        : size == sizeof(int) ? *(const int *)at : *(const long long *)at);
}

void judge_unsigned(const void *at, judge_size size) {
    written += fprintf(report, "%llu",
        size == 1 ? *(const unsigned char *)at : size == sizeof(short) ? *(const unsigned short *)at
        : size == sizeof(int) ? *(const unsigned *)at : *(const unsigned long long *)at);
}

/* With the fewest digits that give the same number back, so that 0.1f is 0.1. */
void judge_real(const void *at, judge_size size) {
    int is_single = size == sizeof(float), digits = is_single ? 5 : 14;
    double number = is_single ? *(const float *)at : size == sizeof(double) ? *(const double *)at
        : (double)*(const long double *)at;
    double again;
    char text[40];
    do {
        sprintf(text, "%.*e", digits++, number);
        again = strtod(text, NULL);
    } while (digits < 17 && (is_single ? (float)again != (float)number : again != number));
    judge_text(text);
}

void judge_string(const void *at, judge_size size) {
    const char *text = *(const char *const *)at;
    keep(text);
    if (text) judge_characters(text, LONGEST);
    else judge_text("null");
}

void judge_pointer(const void *at, judge_size size) {
    keep(*(const void *const *)at);
    judge_text(*(const void *const *)at ? "<\"pointer\">" : "null");
}

void judge_unknown(const void *at, judge_size size) { judge_text("<\"struct or union\">"); }

void judge_array(judge_writer *write_item, const void *at, const judge_size *sizes) {
    judge_size offset;
    if (!sizes[1]) {
        write_item(at, sizes[0]);
    } else if (write_item == judge_char && !sizes[2]) {
        judge_characters((const char *)at, sizes[0]);
    } else {
        put('[');
        for (offset = 0; offset < sizes[0]; offset += sizes[1]) {
            judge_array(write_item, (const char *)at + offset, sizes + 1);
            put(',');
        }
        put(']');
    }
}

int judge_enter(const void *address, const void *type) {
    int at = 0;
    while (at < depth && !(around[at].address == address && around[at].type == type)) at++;
    if (!address || at < depth || depth == DEEPEST) {
        judge_text(address ? "..." : "null");
        return 0;
    }
    keep(address);
    around[depth].address = address;
    around[depth++].type = type;
    return 1;
}

void judge_leave(void) { depth--; }

void judge_started(void) { has_started = 1; }

void judge_missing(const char *name) {
    judge_text("missing\n");
    judge_text(name);
    judge_exit();
}

static int is_same(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return *a == *b;
}

#ifdef __cplusplus
static void write_classes(const std::type_info *type) {
    char *name = abi::__cxa_demangle(type->name(), 0, 0, 0);
    judge_text(name ? name : type->name());
    free(name);
#ifdef __GLIBCXX__
    if (const abi::__si_class_type_info *derived = dynamic_cast<const abi::__si_class_type_info *>(type)) {
        put('\t');
        write_classes(derived->__base_type);
    }
#endif
}

static int report_exception(const char *message) {
    judge_text(has_started ? "raised\n" : "setup-raised\n");
    write_classes(abi::__cxa_current_exception_type());
    put('\n');
    judge_text(message);
    return 1;
}
#endif

static int judge_run(const struct judge_call *call, const char *last_argument) {
    const char *wanted = getenv("JUDGE_CALL");
    while (wanted && call->id && !is_same(call->id, wanted)) call++;
    report = fopen(".judge-report", "w");
    if (!wanted || !call->id || !report) return 2;
#ifdef __cplusplus
    if (!is_same(last_argument, "--judge-uncaught")) {
        try {
            call->make();
            return 0;
        } catch (const std::exception &error) {
            return report_exception(error.what());
        } catch (const char *message) {
            return report_exception(message);
        } catch (...) {
            return report_exception("");
        }
    }
#endif
    call->make();
    return 0;
}
