## Runs

cpu-limit = Your program needed more than its { $limit } of CPU time. It is too slow, or in a loop that never ends.
wall-limit = Your program had not ended after { $limit }. It was sleeping or waiting, not computing.
dialogue-limit = The dialogue had not ended after { $limit }.
uncaught = Your program stopped at an error: { $cause }
recursion-limit = Your program nested more calls than Python's own limit allows, which is 1,000 unless it is raised.
memory-limit = Your program needed more than its { $limit } of memory.
stdout-limit = Your program printed more than { $limit }.
stdout-flood = Your program was still printing, far more than was expected, when its time ran out.
stderr-limit = Your program printed more than { $limit } on stderr.
disk-limit = Your program wrote more than { $limit } to disk, or made too many files.
process-limit = Your program had too many processes or threads at once: the most is { $limit }.
stack-overflow = Your program ran out of stack ({ $limit }): a recursion goes too deep, or a local array is too large.
stalled = Your program waits for input, while the other side waits for it to print.
signalled = Your program crashed with { $signal }{ $signal ->
        [SIGSEGV] : it used memory that is not its own, or ran out of stack.
        [SIGFPE] : it divided by zero.
        [SIGABRT] : it aborted, or a check failed.
        [ACCESS_VIOLATION] : it used memory that is not its own.
        [STACK_OVERFLOW] : it ran out of stack. A recursion goes too deep, or a local array is too large.
        [INTEGER_DIVIDE_BY_ZERO] : it divided by zero.
        [HEAP_CORRUPTION] : it wrote outside a block of memory, or freed one twice.
        [ABORT] : it aborted, or a check failed.
        [DLL_NOT_FOUND] : it needs a library that is not on the PATH.
       *[other] .
    }
exit-code = Your program ended with exit code { $got }, and { $expected ->
        [nonzero] one that is not 0
       *[other] { $expected }
    } was expected.
exit-code-only = The output was right, but your program ended with exit code { $got }, and { $expected ->
        [nonzero] one that is not 0
       *[other] { $expected }
    } was expected.
memcheck-leak = This case requires that all memory is freed, and your program leaks some.
memcheck-access = This case requires a clean use of memory, and your program makes a bad access.
memcheck-no-leak-check = This compiler has no leak check, so a leak would go unseen here. On Linux, with gcc, it would not.
library-ignored = { $files } { $count ->
        [one] was
       *[other] were
    } ignored: only the course's own libraries are used.
