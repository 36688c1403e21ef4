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
other-warnings = The compiler also gave { $count ->
        [one] this warning:
       *[other] { $count } other warnings:
    }
warning-penalty = The compiler's warnings cost { $points } points.
watching = Waiting for you to save a file. Ctrl-C stops.
play-oracle = You play the program: type what it would print. Ctrl-D stops.
no-reference = { $exercise } has no reference solution in this course
judge-lacks-tool = The judge could not do its work: `{ $tool }` is not installed, or not on the PATH; install it and run the judge again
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
