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
class-hard-case = { $failed } of the { $built } programs that build fail { $case }. Check the case against the statement.
class-unscored = The rubric of { $exercise } is not fully scored in overrides.csv. Until it is, the mark is provisional and goes into no gradebook.
class-overridden = { $item } was set to { $points }: { $reason }

topic-fault = No mark: the judge failed
topic-unread = Could not be opened
topic-unmatched = Could not be matched
topic-no-program = No program found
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
