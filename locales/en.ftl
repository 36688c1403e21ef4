# What students read, in English. To add a language, translate this file as <language>.ftl.

## The report

verdict = { $verdict }
this-folder = this folder
course-bundled = the bundled course
course-at = the course in { $path }
isolation = isolation { $level }
points = { $score }/{ $most } points
no-score = no score, since the fault is not in your program
cases-passed = { $passed }/{ $count } { $count ->
        [one] case
       *[other] cases
    }
case-count = { $count } { $count ->
        [one] case
       *[other] cases
    }
point-count = { $points } points
ungrouped = cases
group-hidden = hidden
group-all-or-nothing = all or nothing
all-cases = all cases
case-and-others = { $case } and { $count } more
more-failures = and { $count } more: { $names }
hidden-case = This case is hidden.
reading = Judged under the reading that suits your program best: { $name }.
reading-listed = Reading { $name }: { $description }
assignment = Assignment { $name }: { $exercises }
list-next = `judge show NAME` prints a statement, and `judge check NAME FILE` judges your program.
warnings = The compiler gave { $count ->
        [one] a warning, which often points at a bug:
       *[other] { $count } warnings, which often point at bugs:
    }
warning-penalty = The compiler's warnings cost { $points } points.
watching = Waiting for you to save a file. Ctrl-C stops.
play-oracle = You play the program: type what it would print. Ctrl-D stops.
no-reference = { $exercise } has no reference solution in this course
judge-fault = The judge could not do its work: { $cause }
label-note = Note:
label-why = Why:
label-hint = Hint:
label-rerun = Run it again:
title-arguments = arguments:
title-input = input:
title-file = the file { $file }:
title-output = your output:
title-stderr = your error output:
title-diff = expected (-) and your output (+):
title-dialogue = the dialogue, with what was ‹typed›:
title-histogram = how often each value comes:
title-first-error = the first error:
title-warnings = the warnings:
title-trace = where, in your code:
title-checker = the checker says:
histogram-expected = expected
histogram-seen = yours

## Submissions

no-files = There is no file to judge.
no-source = There is no source file, only: { $found }
source-empty = { $file } is empty.
source-not-text = { $file } is not plain text. It may be a word processor's document or a compiled program.
several-programs = There is more than one program, and no name says which is meant: { $files }
too-many-sources = There are { $found } source files, and the most is { $most }.
wrong-language = This exercise requires { $required }, but { $file } is in { $found }.
required-file = This exercise requires { $required }, but the files are: { $found }
repair-encoding = { $file } was saved as { $encoding }, and was read as such.
repair-line-ends = { $file } had Windows line ends, which were changed.
repair-renamed = { $from } was built as { $to }.
repair-chosen = There are several programs; { $file } was judged, for its name.
repair-void-main = { $file } has `void main`, which was built as `int main` returning 0.
repair-pause = { $file } pauses or clears a Windows console (system("pause"), getch()); that was left out.
repair-windows-header = { $file } includes { $header }, which only Windows has; a stand-in was used.
repair-include = { $file } includes { $header }, which was found as { $found }.

## Builds

build-failed = Your program does not compile{ $count ->
        [one] .
       *[other] : { $count } errors. Mend the first one first, since the others often follow from it.
    }
build-stopped = The compiler was stopped: { $limit ->
        [time] it took too long.
        [memory] it took too much memory.
       *[other] it crashed, or printed or wrote too much.
    }
build-left-nothing = The build must leave one program at { $file }, and it did not.
no-main = Your program has no `main` function.
function-missing = This exercise requires `{ $required }`, which your code does not have.
function-differs = This exercise requires `{ $required }`, but your code has `{ $found }`.
forbidden = This exercise forbids { $forbidden }, and your code uses { $used }.
warnings-fail = This exercise requires a build with no warnings, and yours has { $count }.

## Runs

cpu-limit = Your program needed more than its { $limit } of CPU time. It is too slow, or in a loop that never ends.
wall-limit = Your program had not ended after { $limit }. It was sleeping or waiting, not computing.
memory-limit = Your program needed more than its { $limit } of memory.
stdout-limit = Your program printed more than { $limit }.
stdout-flood = Your program was still printing, far more than was expected, when its time ran out.
stderr-limit = Your program printed more than { $limit } on stderr.
disk-limit = Your program wrote more than { $limit } to disk, or made too many files.
process-limit = Your program had too many processes or threads at once: the most is { $limit }.
stack-overflow = Your program ran out of stack ({ $limit }): a recursion does not end, or a local array is too large.
stalled = Your program waits for input, while the other side waits for it to print.
signalled = Your program crashed with { $signal }{ $signal ->
        [SIGSEGV] : it used memory that is not its own, or ran out of stack.
        [SIGFPE] : it divided by zero.
        [SIGABRT] : it aborted, or a check failed.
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

## Output

line-differs = line { $line }: expected `{ $expected }`, got `{ $got }`
line-missing = line { $line }: expected `{ $expected }`, but the output ended
line-extra = line { $line }: expected the end of the output, got `{ $got }`
word-missing = expected `{ $expected }`, but the output ended
word-absent = the output lacks `{ $expected }`
word-unwanted = the output has a `{ $got }` too many
number-differs = number { $place }: expected { $expected }, got { $got }
number-missing = number { $place }: expected { $expected }, but the output ended
number-extra = number { $place }: expected no more numbers, got { $got }
pattern-absent = nothing in the output matches `{ $expected }`
pattern-ending = the output does not end with `{ $expected }`
value-not-integer = expected only whole numbers, got `{ $got }`
value-count = expected { $expected } values, got { $got }
value-impossible = { $got } can never come out of a right program
values-off-law = { $expected }% of the values should be { $value } or less, and { $got }% of yours are. Chance explains a gap of { $allowed } percentage points at most.
file-unwritten = This exercise requires your program to write the file { $file }, and it did not.
file-irregular = This exercise requires { $file } to be a plain file, and yours is a link, a folder or a special file.
file-differs = The file { $file } does not hold what was expected.
stderr-not-empty = This exercise requires that nothing is printed on stderr, and your program printed `{ $got }`.
stderr-empty = This exercise requires a message on stderr, and your program printed none.
stderr-differs = This exercise requires `{ $expected }` on stderr, and your program printed `{ $got }`.
checker-rejects = The exercise's checker does not accept this output.
checker-says = { $words }

## Oracles

script-differs = expected `{ $expected }`, got `{ $got }`
script-silent = expected `{ $expected }`, but nothing was printed
script-unread = your program ended before it read `{ $line }`
mastermind-disagrees = guess { $number } ({ $guess }) against guess { $earlier_number } ({ $earlier }) would give { $would }, but the answer was { $answer }
mastermind-not-first = guess { $number } ({ $guess }) agrees with the answers, but { $first } is consistent and comes earlier
mastermind-not-padded = guess { $number } is `{ $got }`, which is not padded to { $length } digits: print { $padded }
mastermind-not-a-guess = guess { $number } is `{ $got }`, but a guess is { $length } digits from 0 to { $top } on a line, and nothing else
mastermind-no-newline = guess { $number } ({ $got }) has no newline after it
mastermind-after-win = your program printed `{ $got }` after { $answer }, when the game was won and it should have ended
mastermind-after-none = your program printed `{ $got }` when no code agrees with all the answers, and it should have ended
mastermind-after-cap = your program printed `{ $got }` after { $most } guesses, when it should have ended
mastermind-stopped-early = your program stopped after { $count } { $count ->
        [one] guess
       *[other] guesses
    }, too early: { $next } still agrees with all the answers
mastermind-not-found = the secret was not found in { $most } guesses

## Diagnoses: what to change

advice-line-ends = Only the white space at the end of a line or of the output differs, and here every byte counts.
advice-blank-lines = Only blank lines differ. Print exactly those that the statement shows.
advice-spaces = Only the spaces differ (shown as ·). Print exactly those that the statement shows.
advice-line-breaks = The text is right, but its lines break in other places. Check where you print a newline.
advice-letter-case = Only capital and small letters differ: print `{ $expected }`, not `{ $got }`.
advice-number-format = The numbers are right, but written in another way: print `{ $expected }`, not `{ $got }`.
advice-rounding = The numbers are nearly right: print `{ $expected }`, not `{ $got }`. Check the decimals, the rounding, and any division between integers.
advice-prompt = The answer is right, but your program also prints prompts or other messages. Remove them, or print them on stderr.
advice-line-order = The lines are right, but in another order.
advice-truncated = The output is right as far as it goes, but stops at line { $line } of { $total }. Check where your loop ends.
advice-extra-output = The answer is there, with other text around it, such as `{ $got }`. Print only what is asked; stderr is free for the rest.
advice-no-output = Your program printed no answer. Check that it reaches its print, and prints on stdout.
advice-stray-eof = Your program prints the end-of-file mark as if it were a character. Test for EOF before you print.
advice-stray-nul = Your program prints the `\0` that ends a string. Stop one character earlier.
advice-stray-backspace = Your program prints `\b` to take a character back, but that only hides it on a screen. Do not print the character at all.
advice-punctuation = Only the punctuation differs: print `{ $expected }`, not `{ $got }`.
advice-endless-loop = Your program prints `{ $text }` over and over. Check how that loop ends, above all when the input does.
advice-end-of-input = Your program passes once the input ends in a newline, and this input does not. Stop at the end of input as well as at a newline.
advice-unflushed = Your program printed, but the text is still in its buffer. Flush before you read: fflush(stdout) in C, flush() in Java and Rust, flush=True in Python.
advice-reads-too-much = Your program reads after the input has ended. Read only what the statement says is there.
advice-reads-ahead = Your program waits for more input than it was given, and goes on once it gets some. Read only what is due; in C, a space or `\n` at the end of a scanf format makes it wait.
advice-two-readers = Your program works at a keyboard, but not when the input comes all at once: one reader takes it all. Make one Scanner on System.in, and share it.
advice-exit-code = Only the exit code is wrong. When all goes well, end `main` with `return 0`, and do not call exit with another number.
advice-exit-error = Only the exit code is wrong. On this input your program must end with one that is not 0, to signal the error.
advice-uninitialised = Your program reads a variable before giving it a value, so its result is a matter of chance. Initialise every sum, counter and array.
advice-dialect = Your code is valid, but not under this course's compiler flags: { $flags }. Compile with them yourself, and mend the error above.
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
        [stack] Check that the recursion reaches its base case.
        [bounds] An index is outside its array: the last element is at the length minus 1.
        [null] A pointer or reference is null there.
        [zero] A divisor is zero there.
        [pointer] A pointer is not valid there; check the & in each scanf too.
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

## Choosing and tidying a submission

too-much-source = The source files are over { $most } MiB in all, which is the most.
repair-left-out = The program does not build with { $files }, which it does not need, so that was left out.
repair-other-main = { $file } has a `main` of its own, which was set aside.

## What a hunt found

hunt-progress = inputs
hunt-counterexample = counterexample
title-game = the game:
title-oracle-input = what the other side was given:
title-empty-input = the input is empty.
hunt-unsteady = Your program failed on this input, then passed when it ran again. Look for a variable with no starting value, or for something random.
hunt-shrunk = This is the smallest failing input that the hunt could find (seed { $seed }).
hunt-out-of-time = The time ran out while this input was being made smaller (seed { $seed }). A longer --time may give a smaller one.
hunt-first-game = This is the first game that fails.
hunt-blocked = The hunt starts once the program builds.
hunt-nothing =
    { $count ->
        [one] No counterexample in 1 input.
       *[other] No counterexample in { $count } different inputs.
    }
hunt-no-proof = That is no proof: another --seed or a longer --time tries others.
hunt-guesses = guesses
hunt-games = games
hunt-all-games = All { $games } games were played right, in { $guesses } guesses.
game-length =
    { $count ->
        [one] 1 guess
       *[other] { $count } guesses
    }

## Saving a counterexample

hunt-saved = Saved as the case { $case } in { $path }.
hunt-saved-already = Nothing was saved: the case { $case } already has this input.
hunt-save-bundled = Nothing was saved: the bundled course cannot be changed. For a course of your own, this is the case:
hunt-save-by-hand = This is the case, to add by hand:
hunt-save-failed = the case could not be added, and exercise.toml is as it was:

## Why there is no hunt

hunt-random = the right output of { $exercise } is random, so no one input can show a program wrong; use `judge check`
hunt-no-generator = { $exercise } has no generator, so there are no inputs to try; its author can add `generator = {"{"} program = "generator.py" {"}"}` to its exercise.toml
hunt-scripted = the dialogues of { $exercise } are all written out, so there are no others to try; use `judge check`
hunt-regex = the cases of { $exercise } expect regular expressions, which the reference's output cannot stand for; use `judge check`
hunt-no-reference = this copy of the course has no reference for { $exercise }, so there is nothing to compare your program with; use `judge check`
hunt-not-countable = --exhaustive needs a built-in oracle whose games can be counted, and this exercise has a generator; leave the flag out
hunt-generator-failed = the exercise's generator failed
hunt-exited = it exited with code { $code }. { $words }
hunt-over-limit = it went over a limit on time, memory or output
hunt-not-text = its output is not UTF-8 text
hunt-reference-unbuilt = the exercise's reference does not build
hunt-reference-failed = the exercise's reference failed on the generated input “{ $input }”
hunt-odd-exit = it exited with code { $code }, which no case of the exercise expects
hunt-missing-tool = this hunt needs `{ $tool }`, which is not installed or not on the PATH; install it and try again
hunt-cannot-build = the program could not be built
hunt-cannot-judge = the generated input “{ $input }” could not be judged

## Folders and archives

archive-link = { $name } was left out: it is a link. Hand in the file itself.
archive-special = { $name } was left out: it is neither a file nor a folder.
archive-outside = { $name } was left out: its path leads outside the archive.
archive-bad-name = { $name } was left out: its name is empty, too long or not valid.
archive-name-taken = { $name } was left out: another file or folder has that name.
archive-large-file = { $name } was left out: it is larger than { $limit } MiB.
archive-encrypted = { $name } cannot be opened: it is protected by a password.
archive-unsupported = { $name } cannot be opened: it is a { $kind } archive. Use zip, tar.gz or 7z.
archive-not-one = { $name } cannot be opened: it is not a zip, tar, tar.gz or 7z archive.
archive-unreadable = { $name } cannot be read: { $cause }
archive-too-deep = { $name } was left out: archives are opened only { $limit } deep.
archive-over-limits = { $name } was left out: with it, the submission has more than { $count } files or { $size } MiB.
archive-too-large = The files come to more than { $limit } MiB.
archive-too-many = There are more than { $limit } files.
archive-more-skipped = { $count } more entries were left out.
archive-no-room = { $name } cannot be unpacked in the temporary folder (TMPDIR): { $cause }

## What a person should look at

class-stray-file = { $name } belongs to no student, and was not graded.
class-other-exercise = { $count ->
        [one] One row of the manifest is
       *[other] { $count } rows of the manifest are
    } for “{ $exercise }”, which is not being graded.
class-older-file = { $old } was left out, since { $new } came later.
class-empty-upload = The upload holds no files.
class-no-exercise = { $name } was not graded: its name and folder mean none of { $exercises }.
class-several-exercises = { $name } was not graded: it could be for any of { $exercises }, and its folder does not say which.
class-not-on-roster = Not on the roster, or not told apart from a namesake there.
class-groups-unused = The roster's column “{ $column }” was not used. If its members share one upload, call it “team”.
class-not-in-gradebook = No row of the gradebook is theirs, so their mark is not in it.
class-excused = Excused in the gradebook, so their cell is unchanged.
class-row-unmatched = Row { $row }, { $name }, matches nobody who was graded, and is unchanged.
class-absent = Nothing was handed in.
class-absent-perhaps = No upload was matched to them, but some match nobody on the roster. Is one of those theirs?
class-nothing-for = Nothing was found for { $exercise }.
class-nothing-counts = Nothing that counts was handed in for this exercise.
class-order-unknown = There are several uploads for { $exercise } and their order is not known, so the best one counts.
class-earlier-counts = { $upload } has no source file for { $exercise }, so an earlier upload counts.
class-late = { $exercise } came at { $time }, and loses { $penalty }%.
class-too-late = { $exercise } came at { $time }, too late to count.
class-too-late-untimed = { $exercise } is marked late, and late work does not count.
class-marked-late-charged = Marked late, without a time: the smallest penalty applies.
class-marked-late-free = Marked late, without a time: no penalty applies.
class-no-times = The download has no times, so the deadline was not applied. Moodle's worksheet, given with --gradebook, has them.
class-no-time = The upload has no time, so it counts as in time.
class-fails-all = { $exercise } builds, yet fails every case. Often only the format of the output is wrong.
class-identical = The same source files were handed in.
class-identical-but-extra = The same source files were handed in, by some with others that change no score.
class-hard-case = { $failed } of the { $built } programs that build fail { $case }. Check the case against the statement.
class-unscored = The rubric of { $exercise } is not fully scored in overrides.csv. Until it is, the mark is provisional and goes into no gradebook.
class-held = The points of { $exercise } may be too few, so the mark is provisional and goes into no gradebook. Mend the upload or the roster, or set the points in overrides.csv.
class-held-topic = Waiting for your decision
class-held-note = This mark is provisional: not everything that may have been handed in could be graded, and the instructor has yet to decide.
class-overridden = { $item } was set to { $points }: { $reason }

topic-fault = No mark: the judge failed
topic-unread = Could not be opened
topic-unmatched = Could not be matched
topic-no-program = No program found
topic-chosen = Several programs
topic-hard-case = Nearly everyone fails
topic-fails-all = Fails every case
topic-identical = Identical submissions
topic-roster = Roster
topic-gradebook = Gradebook
topic-late = Late
topic-attempts = Several uploads
topic-absent = Not handed in
topic-unscored = Rubric to score
topic-overridden = Overridden

## The summary of a run

layout-platform = a { $name } download
layout-repositories = a folder of repositories
layout-plain = a folder, file or archive for each
layout-manifest = a manifest
grade-class = { $heading }: { $count ->
        [one] 1 student
       *[other] { $count } students
    }, from { $layout }
grade-ran = Ran { $count ->
        [one] 1 case
       *[other] { $count } cases
    } in { $ran } of { $all } distinct submissions, from { $course }.
grade-merged = Merged { $count ->
        [one] 1 shard
       *[other] { $count } shards
    }.
grade-shard = Shard { $shard } is finished. Join the shards with `judge merge`.
grade-middle = Mean { $mean }, median { $median }, out of { $most }.
grade-moved = Marks that moved
grade-written = Wrote { $folder }: start with report.html.
class-moved-new = new
class-moved-gone = no longer in the class
class-moved-submission = the submission changed
class-moved-attempt = another attempt counts
class-moved-passes = now passes { $cases }
class-moved-fails = now fails { $cases }
class-moved-added = new cases: { $cases }
class-moved-removed = cases removed: { $cases }
class-moved-fault = a fault of the judge came or went
class-moved-points = the points changed
class-moved-rubric = the rubric's scores changed
class-moved-lateness = the late penalty changed
class-moved-override = an override changed
class-moved-scheme = the exercises, their weights, the scale or the rounding changed

## The arithmetic of a mark

attempt-counts = Graded: { $upload }
attempt-not-better = Also tried, and no better: { $upload }
attempt-replaced = Replaced by another upload: { $upload }
attempt-too-late = Too late to count: { $upload }
account-deadline = Deadline: { $time }
account-own-deadline = Personal deadline: { $time }
account-cases = Cases: { $passed } of { $count } passed
account-group = { $name }: { $passed } of { $count } passed
account-group-all = { $name }, all or nothing: { $passed } of { $count } passed
account-warnings = Compiler warnings cost { $points }, already taken off above
account-rubric = By reading: { $name }
account-rubric-noted = By reading: { $name } — { $reason }
account-rubric-unscored = By reading, not scored yet: { $name }
account-late = Late: { $penalty }% of { $earned }
account-override = Set by the instructor: { $reason }
account-share = { $title }: { $points } × { $worth }
account-rounded = { $exact }, rounded to the nearest { $step }
account-rounded-up = { $exact }, rounded up to a multiple of { $step }
account-rounded-down = { $exact }, rounded down to a multiple of { $step }
account-total = Total
account-no-mark = There is no mark yet: the judge failed, through no fault of the student.
account-provisional = This mark is provisional: what is scored by reading counts as 0 until it is scored.

## A student's page

page-back = Class report
page-mark = How the mark adds up
page-reading = Judged by this reading of the statement:
page-repairs = Repaired before building
page-warnings = { $count ->
        [one] 1 compiler warning
       *[other] { $count } compiler warnings
    }
page-failed = What failed
page-passed = What passed
page-every-case = every case
page-sources = Sources, as they were built
page-hint = Hint:
page-rerun = To run it again:
page-diff = Expected (−) and printed (+)
page-dialogue = The dialogue, with the program's input underlined
page-value = Value
page-expected = Expected
page-seen = Seen

## The class report

report-title = Class report
report-marks = { $count ->
        [one] 1 student
       *[other] { $count } students
    }
report-mean = Mean
report-median = Median
report-full-marks = Full marks
report-flagged = Flagged
report-distribution = Students in each range of marks
report-failures = Same failure
report-failures-lead = Students by the first case that they fail, and how. The example is the first student's.
report-compiler-said = `{ $error }`
report-no-failures = No program failed a case.
report-attention = Needs a look
report-attention-lead = What the judge cannot settle by itself.
report-no-attention = Nothing was flagged.
report-cases = Pass rates
report-built = { $count ->
        [one] 1 program builds
       *[other] { $count } programs build
    }
report-hidden = (hidden)
report-hard = nearly all fail
report-students = Students
report-search = Search
report-name = Name
report-id = Id
report-show-more = Show more
report-more = … and { $count } more
