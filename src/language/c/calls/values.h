/* Writes a C value by its type, which only the compiler knows. JUDGE_STRUCTS adds the student's. */
#pragma GCC system_header
#include "judge_report.h"

/* The macros below expand where a student's `#define int long long` holds. */
typedef int judge_int;
typedef float judge_float;
typedef double judge_double;
typedef long double judge_long_double;

#define JUDGE_SAME(a, b) __builtin_types_compatible_p(__typeof__(a), __typeof__(b))
#define JUDGE_IS_POINTER(x) (__builtin_classify_type(x) == 5)
/* After a comma, an array is a pointer. */
#define JUDGE_IS_ARRAY(x) (JUDGE_IS_POINTER(x) && !JUDGE_SAME(x, ((void)0, (x))))
/* Points to the first item if `p` points to an array, and is `p` otherwise. */
#define JUDGE_INNER(p) __builtin_choose_expr(JUDGE_IS_ARRAY(*p), *p, p)

#define JUDGE_WRITER(x) _Generic((x), JUDGE_STRUCTS \
    _Bool: judge_bool, char: judge_char, char *: judge_string, const char *: judge_string, \
    signed char: judge_signed, short: judge_signed, judge_int: judge_signed, long: judge_signed, \
    long long: judge_signed, unsigned char: judge_unsigned, unsigned short: judge_unsigned, \
    unsigned: judge_unsigned, unsigned long: judge_unsigned, unsigned long long: judge_unsigned, \
    judge_float: judge_real, judge_double: judge_real, judge_long_double: judge_real, \
    default: JUDGE_IS_POINTER(x) ? judge_pointer : judge_unknown)

#define JUDGE_WRITE(address) { \
    __auto_type judge_0 = (address); \
    __auto_type judge_1 = JUDGE_INNER(judge_0); \
    __auto_type judge_2 = JUDGE_INNER(judge_1); \
    __auto_type judge_3 = JUDGE_INNER(judge_2); \
    judge_size judge_sizes[] = { sizeof *judge_0, JUDGE_IS_ARRAY(*judge_0) ? sizeof *judge_1 : 0, \
        JUDGE_IS_ARRAY(*judge_1) ? sizeof *judge_2 : 0, JUDGE_IS_ARRAY(*judge_2) ? sizeof *judge_3 : 0, 0 }; \
    judge_array(JUDGE_WRITER(*judge_3), (const void *)judge_0, judge_sizes); }

#define JUDGE_OR_NULL(e) __builtin_choose_expr(JUDGE_SAME(e, (void)0), ((e), (void *)0), (e))

/* The program ends here, so that what the call's variables still hold is no leak. */
#define JUDGE_RETURN(e) { \
    __auto_type judge_value = JUDGE_OR_NULL(e); \
    __typeof__(JUDGE_OR_NULL(e)) *judge_typed; \
    judge_typed = (void *)__builtin_choose_expr(JUDGE_IS_ARRAY(*judge_typed), judge_value, &judge_value); \
    judge_text("returned\n"); \
    if (JUDGE_SAME(e, (void)0)) judge_text("void"); \
    else JUDGE_WRITE(judge_typed) \
    judge_exit(); }
