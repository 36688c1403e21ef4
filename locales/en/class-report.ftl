## The class report

report-title = Class report
report-marks = { $count ->
        [one] 1 student
       *[other] { $count } students
    }
report-mean = Mean
report-median = Median
report-full-marks = Full marks
report-flagged = Need a look
report-distribution = Students in each range of marks
report-failures = Same failure
report-failures-lead = Everyone who fails a case, by how they fail it. An example is its first student's.
report-compiler-said = `{ $error }`
report-no-failures = No program failed a case.
report-attention = Needs a look
report-attention-lead = What the judge cannot settle by itself.
report-no-attention = Nothing is open.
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
report-fail-earlier = Also fail an earlier case:
report-fixes = Same fix
report-fixes-lead = The smallest edit after which a program passes every case. It changes no mark; a student's page shows it.
report-one-edit = one edit from full marks
report-without-flags = pass every case without the course's compiler flags
report-record = For the record
report-record-lead = Settled, by the course's rules or by you.
report-provisional = provisional
report-provisional-count = { $count ->
        [one] 1 mark is provisional (striped), and not in these figures.
       *[other] { $count } marks are provisional (striped), and not in these figures.
    }

## What to do about each kind of open matter

action-fault = Mend the cause and grade again: only what is missing is run.
action-held = Do what each line says, or decide it in the queue of `judge mark`.
action-unread = Ask for the upload again, or set the points with `judge mark`.
action-unmatched = With `judge mark`, look at the upload, and give its files to an exercise or a student.
action-chosen = With `judge mark`, choose the program that was meant.
action-hard-case = If the case or the statement is wrong, mend it and grade again. Only that case is run.
action-no-points = One slip may cost all the points. Grade with `--locate` to find it, then mend and rerun it with `judge mark`; or leave the mark as it is.
action-missing-library = If students may use it, install it and grade again. If not, leave the mark as it is, or mend the program with `judge mark`.
action-identical = Open a name to compare the programs side by side. No mark is changed for this.
action-roster = Mend the roster, and grade again.
action-gradebook = Check these rows on the platform, and enter by hand any mark that the file cannot carry.
action-late = Check the deadline and the times before you upload the marks.
action-unscored = Score the rubric with `judge mark`.
