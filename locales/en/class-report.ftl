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
