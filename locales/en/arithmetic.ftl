## The arithmetic of a mark

attempt-counts = Graded: { $upload }
attempt-not-better = Also tried, and no better: { $upload }
attempt-replaced = Replaced by another upload: { $upload }
attempt-too-late = Too late to count: { $upload } ({ $when })
account-deadline = Deadline: { $time }
account-own-deadline = Personal deadline: { $time }
account-cases = Cases: { $passed } of { $count } passed
account-group = { $name }: { $passed } of { $count } passed
account-group-all = { $name }, all or nothing: { $passed } of { $count } passed
account-warnings = Compiler warnings cost { $points }, already taken off above
account-rubric = By reading: { $name }
account-rubric-noted = By reading: { $name } — { $reason }
account-rubric-unscored = By reading, not scored yet: { $name }
account-mend = The mended copy's cases earn { $points }
account-mend-deduction = Deduction for mending it: { $reason }
account-comment = Comment: { $text }
account-comment-at = Comment on { $place }: { $text }
account-bounded = Points stay between 0 and { $most }
account-waived = Lateness was waived
account-waived-for = Lateness was waived for { $title }
account-late = Lateness ({ $when }): { $penalty }% of { $earned }
account-override = Set by the instructor: { $reason }
account-share = { $title }: { $points }
account-rounded = { $exact }, rounded to the nearest { $step }
account-rounded-up = { $exact }, rounded up to a multiple of { $step }
account-rounded-down = { $exact }, rounded down to a multiple of { $step }
account-total = Total
account-no-mark = There is no mark yet: the judge failed, through no fault of the student.
account-provisional = This mark is provisional: what is scored by reading counts as 0 until it is scored.
account-scaled-share = { $title }: { $points }, scaled to { $worth }
account-late-share = { $title }, { $when }: { $penalty }% off
account-late-by = { $span } after the deadline
account-marked-late = marked as late
account-rule-never = Late work does not count
account-rule-once = Late work loses { $penalty }%
account-rule-per = Late work loses { $penalty }% for each period of { $span } that has begun
account-rule-until = After { $span } it does not count
account-hundredths = The decimals that the lines above do not show
span-days = { $count ->
        [one] 1 day
       *[other] { $count } days
    }
span-hours = { $count ->
        [one] 1 hour
       *[other] { $count } hours
    }
span-minutes = { $count ->
        [one] 1 minute
       *[other] { $count } minutes
    }
