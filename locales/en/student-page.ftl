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
page-sources = The files that were handed in
page-hint = Hint:
page-diff = Expected (−) and printed (+)
page-dialogue = The dialogue, with the program's input underlined
page-value = Value
page-expected = Expected
page-seen = Seen
hidden-case-name = hidden case { $number }
page-previous = Previous
page-next = Next
page-comments = Comments
page-where = Where the fault is
page-mend = A copy was mended, and run again
page-mend-unused = The mended copy earns no more than the upload, so the upload counts.
page-mend-results = What the mended copy still fails
page-identical = The same program was handed in by:
page-alike = The same program, but for names, comments and layout, was handed in by:
