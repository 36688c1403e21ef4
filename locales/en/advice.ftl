## Diagnoses: what to change

advice-spaces = { besides }Only the spaces differ (shown as ·). Print exactly those that the statement shows.
besides = { $besides ->
        [prompts] Remove the prompts, or print them on stderr. One slip is left then.{" "}
       *[other] {""}
    }
white-space = { $unit ->
        [tab] { $count ->
            [one] one tab (`\t`)
           *[other] { $count } tabs (`\t`)
        }
       *[space] { $count ->
            [one] one space
           *[other] { $count } spaces
        }
    }
advice-final-newline = { besides }End the last line with `\n`.
advice-no-final-newline = { besides }Print no `\n` after the last line.
advice-blank-start = { besides }Your output starts with a blank line too many. Remove the `\n` that comes first.
advice-blank-start-wanted = { besides }The output must start with a blank line. Print a `\n` first.
advice-break-wanted = { besides }In line { $line }, start a new line after `{ $before }`: print `\n` there.
advice-break-unwanted = { besides }Line { $line } must go on after `{ $before }`: print no `\n` there.
advice-blank-unwanted = { besides }There is a blank line too many after line { $line }. Print one `\n` less there.
advice-blank-wanted = { besides }A blank line is missing after line { $line }. Print one `\n` more there.
advice-space = { besides }In line { $line }, print exactly { white-space } between `{ $before }` and `{ $after }`.
advice-space-unwanted = { besides }In line { $line }, print nothing between `{ $before }` and `{ $after }`.
advice-indent = { besides }Start line { $line } with exactly { white-space }.
advice-indent-unwanted = { besides }Print no { $unit ->
        [tab] tab
       *[space] space
    } at the start of line { $line }.
advice-trailing = { besides }End line { $line } with exactly { white-space }.
advice-trailing-unwanted = { besides }Print no { $unit ->
        [tab] tab
       *[space] space
    } at the end of line { $line }.
advice-carriage-return = { besides }Line { $line } has a `\r`. End lines with `\n` alone.
advice-character = { besides }Print `{ $expected }` ({ $expected_code }), not `{ $got }` ({ $got_code }). They look alike, but { $code } is { lookalike }.
advice-character-unwanted = { besides }Your output holds { $code }, { lookalike }. Type that text again, to remove it.
advice-encoding = { besides }The letters are right, but your program does not print them in UTF-8. Save the source file as UTF-8.
advice-wording = { besides }Only punctuation and capitals differ: print `{ $expected }`, not `{ $got }`.
advice-case-and-spaces = { besides }Only capitals and white space differ: print `{ $expected }`, not `{ $got }`.
advice-cut-line = The output is right as far as it goes, but stops in line { $line }, before `{ $rest }`.
advice-extra-and-slip = Print only what is asked, without `{ $extra }`; and print `{ $expected }`, not `{ $got }`.
advice-unread-replies = Your program goes on printing, and leaves the replies unread. Read each reply before you print again.
advice-more-stack = Your program passes with a larger stack. Make large local arrays `static` or global, and turn a deep recursion into a loop.
advice-letter-case = { besides }Only capital and small letters differ: print `{ $expected }`, not `{ $got }`.
advice-number-format = { besides }The numbers are right, but written in another way: print `{ $expected }`, not `{ $got }`.
advice-rounding = { besides }The numbers are nearly right: print `{ $expected }`, not `{ $got }`. Check the decimals, the rounding, and any division between integers.
advice-prompt = The answer is right, but your program also prints prompts or other messages. Remove them, or print them on stderr.
advice-line-order = { besides }The lines are right, but in another order.
advice-truncated = The output is right as far as it goes, but stops at line { $line } of { $total }. Check what should print the next line.
advice-extra-output = The answer is there, with other text around it, such as `{ $got }`. Print only what is asked; stderr is free for the rest.
advice-no-output = Your program printed no answer. Check that it reaches its print, and prints on stdout.
advice-stray-eof = { besides }Your program prints the end-of-file mark as if it were a character. Test for EOF before you print.
advice-stray-nul = { besides }Your program prints the `\0` that ends a string. Stop one character earlier.
advice-stray-backspace = { besides }Your program prints `\b` to take a character back, but that only hides it on a screen. Do not print the character at all.
advice-punctuation = { besides }Only the punctuation differs: print `{ $expected }`, not `{ $got }`.
advice-endless-loop = Your program prints `{ $text }` over and over. Check how that loop ends, above all when the input does.
advice-end-of-input = Your program passes once the input ends in a newline, and this input does not. Stop at the end of input as well as at a newline.
advice-unflushed = Your program printed, but the text is still in its buffer. Flush before you read: fflush(stdout) in C, flush() in Java and Rust, flush=True in Python.
advice-reads-too-much = Your program reads after the input has ended. Read only what the statement says is there.
advice-reads-ahead = Your program waits for more input than it was given, and goes on once it gets some. Read only what is due; in C, a space or `\n` at the end of a scanf format makes it wait.
advice-two-readers = Your program works at a keyboard, but not when the input comes all at once: one reader takes it all. Make one Scanner on System.in, and share it.
advice-exit-code = Only the exit code is wrong. When all goes well, end `main` with `return 0`, and do not call exit with another number.
advice-exit-error = Only the exit code is wrong. On this input your program must end with one that is not 0, to signal the error.
advice-uninitialised = Your program reads a variable before giving it a value, so its result is a matter of chance. The judge could not find which one: check pointers, structs, and what functions return.
advice-dialect = Your code builds under the usual compiler flags, but not under this course's: { $flags }. Compile with them yourself, and mend the error below.
advice-crash-unknown = The judge could not find the line. Check array indexes, pointers, and the & in each scanf.
advice-crash-at = { crash-event } in { $file }, line { $line }: { $cause }. { crash-kind }
advice-crash = { crash-event }: { $cause }. { crash-kind }
crash-event = { $kind ->
        [leak] It leaks
       *[other] It crashed
    }
crash-kind = { $kind ->
        [leak] The memory that is allocated there is never freed.
        [freed] That memory was already freed, or is a finished function's.
        [double-free] That memory was already freed.
        [stack] Check that the recursion reaches its base case, and in few enough calls.
        [large-frame] A local array is too large for the stack. Make it `static` or global.
        [bounds] An index is outside its array: the last element is at the length minus 1.
        [null] A pointer or reference is null there.
        [zero] A divisor is zero there.
        [pointer] A pointer is not valid there: it was never set, or it points outside its memory.
        [not-a-number] What is read as a number is not one. Check the input's layout in the statement.
       *[other] Try that input by hand, and look at the values there.
    }
advice-no-source = Hand in the source code itself, in a file that ends in one of: { $endings }
advice-several-programs = Hand in one program, or name its file after the exercise.
advice-language = Write the solution in { $required }.
advice-required-file = Hand in { $files }, under exactly that name.
advice-forbidden = Write that part yourself, without { $used }.
advice-warnings = Mend what each warning points at.
advice-no-main = Add a `main` function, or check how its name is spelt.
advice-missing-function = Add it, spelt exactly so.
advice-wrong-signature = Give it exactly the parameters, result and modifiers that are required.
advice-use-return = Your function prints its result, and does not return it. Use `return` in place of the print.

## Only the grading folders of release 0.1 hold these

advice-line-ends = Only the white space at the end of a line or of the output differs, and here every byte counts.
advice-blank-lines = Only blank lines differ. Print exactly those that the statement shows.
advice-line-breaks = The text is right, but its lines break in other places. Check where you print a newline.
