/* What the parts of a driver for calls share. It includes nothing, so that no name of the student's
   can clash, and as a system header it is spared a course's warnings. */
#pragma GCC system_header
#ifndef JUDGE_REPORT_H
#define JUDGE_REPORT_H

typedef __SIZE_TYPE__ judge_size;
/* Writes the value that lies at an address. */
typedef void judge_writer(const void *, judge_size);

judge_writer judge_bool, judge_char, judge_signed, judge_unsigned, judge_real, judge_string;
judge_writer judge_pointer, judge_unknown;
void judge_text(const char *);
void judge_quoted(const char *, judge_size);
/* Up to the first NUL. */
void judge_characters(const char *, judge_size);
/* The sizes are those of the whole, of its items, of theirs and so on; the last is 0. */
void judge_array(judge_writer *, const void *, const judge_size *);
/* False, with what stands for it written, for a pointer that is null or is being written already. */
int judge_enter(const void *, const void *);
void judge_leave(void);
void judge_started(void);
void judge_missing(const char *);
void judge_exit(void);

#endif
