#line 1 "judge-probe"
/* Stands before a student's file, which is built with every unset local filled with this byte. */
#ifdef __clang__
#define JUDGE_UNSET 0xAA
#else
#define JUDGE_UNSET 0xFE
#endif

/* It is defined after the student's code, so that its header changes nothing there. */
static void judge_report(int number);

static void *judge_read(int number, const volatile void *place, int type_class, unsigned long size) {
    const unsigned char *bytes = (const unsigned char *)place;
    /* gcc's classes for whole numbers, and for floating ones. */
    int is_number = (type_class >= 1 && type_class <= 4) || type_class == 8;
    unsigned long at = 0;
    while (is_number && at < size && bytes[at] == JUDGE_UNSET) at++;
    if (at == size) judge_report(number);
    return (void *)place;
}

static char *judge_text(int number, const void *text, unsigned long size) {
    const unsigned char *bytes = (const unsigned char *)text;
    unsigned long at = 0;
    while (at < size && bytes[at] != 0 && bytes[at] != JUDGE_UNSET) at++;
    if (at < size && bytes[at] != 0) judge_report(number);
    return (char *)text;
}

#define JUDGE_READ(number, value) \
    (*(__typeof__(&(value)))judge_read(number, &(value), __builtin_classify_type(value), sizeof(value)))
#define JUDGE_TEXT(number, text) judge_text(number, text, sizeof(text))
