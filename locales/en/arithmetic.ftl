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
