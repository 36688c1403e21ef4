## What a person should look at

class-stray-file = { $name } belongs to no student, and was not graded.
class-other-exercise = { $count ->
        [one] One row of the manifest is
       *[other] { $count } rows of the manifest are
    } for “{ $exercise }”, which is not being graded.
class-older-file = { $old } was left out, since { $new } came later.
class-empty-upload = The upload holds no files.
class-no-exercise = { $name } was not graded: it matches no exercise ({ $exercises }). Give the file or its folder the exercise's name.
class-several-exercises = { $name } was not graded: it could be for any of { $exercises }, and its folder does not say which. Put it in a folder with the exercise's name.
class-not-on-roster = Not on the roster, or not told apart from a namesake there.
class-groups-unused = The roster's column “{ $column }” was not used. If its members share one upload, call it “team”.
class-not-in-gradebook = No row of the gradebook is theirs, so their mark is not in it.
class-excused = Excused in the gradebook, so their cell is unchanged.
class-row-unmatched = Row { $row }, { $name }, has no upload that was graded, and is unchanged.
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
class-unscored = The rubric of { $exercise } is not fully scored. Until it is, the mark is provisional and goes into no gradebook. Score it with `judge mark`, or in overrides.csv.
class-held = The points of { $exercise } may be too few, so the mark is provisional and goes into no gradebook. Mend the upload or the roster, or set the points with `judge mark`.
class-held-topic = Waiting for your decision
class-held-note = This mark is provisional: the instructor has something to check before it is final.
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
hold-ignored-library = The program needs { $name }, and came with { $files }, which the judge does not use. If that library is allowed, add it to `classpath` in the course and grade again; or set the points with `judge mark`.
topic-missing-library = Needs something that is not installed
class-lacks-library = { $exercise } loses points because it uses { $name }, which was not found.
topic-does-not-build = Does not compile
topic-excused = Excused
class-does-not-build = { $exercise } does not compile, and its cases earn nothing.
