## What a marker decided. $who and $on are empty, or end in a colon.

decided-points = { $who }{ $item } is given { $points }{ $reason }
decided-no-points = { $who }the points of { $item } are taken back
decided-comment = { $who }{ $on }comment “{ $text }”
decided-comment-points = { $who }{ $on }comment “{ $text }”, { $points }
decided-no-comment = { $who }{ $on }a comment is removed
decided-comment-text = { $who }a comment now says “{ $text }”, and counts { $points }
decided-mend = { $who }{ $on }a mended copy counts, less { $points }{ $reason }
decided-no-mend = { $who }{ $on }the mended copy is dropped
decided-file = { $who }{ $file } is for { $exercise }
decided-file-unused = { $who }{ $file } is for no exercise
decided-upload = { $who }the upload of { $from } is assigned
decided-program = { $who }{ $on }the program is { $file }
decided-extension = { $who }the deadline is extended to { $time }
decided-waiver = { $who }{ $on }lateness is waived{ $reason }
decided-confirmed = { $who }{ $on }the marking is confirmed for the new upload
decided-accepted = { $who }{ $on }the mark stands as it is{ $reason }
decided-done = { $who }{ $on }looked at
decided-undo = { $who }decision { $decision } is undone
history-title = Decisions
history-replaced = since replaced
history-undone = since undone
history-shared = for { $count } students
comments-mended = A mended copy of your program counts, less { $points }:

## Why a decision is refused

decision-no-text = A comment needs some text.
decision-too-long = A comment or a reason may have at most { $most } characters.
decision-too-large = This decision is too large for a marker's file. Make a smaller edit, or go on under another marker's name.
decision-bad-number = { $number } cannot be a number of points here.
decision-unknown = This class has no “{ $what }”. Load the page again.
decision-no-students = Choose at least one student of the class.
decision-one-student = This can be decided for only one upload at a time.
decision-out-of-range = The points for { $item } must be from 0 to { $most }.
decision-no-reason = Give a reason, which the student will see.
decision-no-line = Lines are counted from 1.
decision-no-upload = { $student } has no upload that this could apply to.
decision-already-undone = That decision is already undone.
decision-no-deadline = The assignment has no deadline to extend.
decision-not-later = An extension must end after the deadline, { $time }.
decision-no-fix = No fix was found for { $student }. Edit a copy instead.
decision-no-edit = The copy is the same as the upload.

## What is open

conflict-points = { $item } was given different points: { $sides }. Choose one with `judge mark`.
conflict-markers = Two decisions differ, and neither was made with the other in view ({ $markers }). Choose one with `judge mark`.
conflict-mends = It was mended in different ways ({ $markers }). Choose one with `judge mark`.
conflict-upload = One upload was assigned to different students ({ $markers }). Give it to its owner with `judge mark`.
hold-changed-since-marked = The upload has changed since it was marked. Look at it again with `judge mark`, and confirm or change the points and comments.
hold-changed-since-mended = The upload has changed since it was mended, so the mended copy no longer counts. Mend it again with `judge mark`, or confirm the mark without it.
hold-other-maximum = { $item } had another maximum when it was given points, and is now out of { $now }. Give them again with `judge mark`.
hold-assigned-gone = A marker assigned { $name }, which is no longer in the download. Grade again with it, or let the mark stand with `judge mark`.
hold-marked-elsewhere = This upload was given points or comments under the name { $name }, and they did not come along with it. Give them again with `judge mark`, and let the mark stand.
hold-other-name = marking/ has decisions for this id under another name, { $name }, and they are not used. If it is the same student, make them again with `judge mark`. Then let the mark stand.
hold-not-run = A marker's decision changed which files count, and those have not been run. Grade again.
hold-mend-not-run = The mended copy has not been run on these cases. Grade again.
matter-left-out = Something that was left out of the upload may have earned more in { $exercise }.
matter-rubric = The rubric of { $exercise } is not fully scored.
matter-late = { $exercise } was late, and loses { $penalty }%.
matter-late-unused = A late upload for { $exercise } does not count.
class-given-away = A marker gave the upload under this name to another student.
class-alike = The programs are the same but for names, comments and layout.
class-moved-comments = its comments' points changed
class-moved-files = a marker's word on which files count changed
class-moved-decision-gone = a decision by { $marker } is no longer in marking/
class-moved-mend = what its mended copy earns changed

offer-accept = Let the mark stand
offer-absent = They handed in nothing
offer-confirm = Confirm for the new upload
offer-file = { $file } is for { $exercise }
offer-file-unused = { $file } is for no exercise
offer-keep-stranger = Keep it under this name
offer-no-mend = Use no mended copy
offer-program = Judge { $file }
offer-sheet = overrides.csv: { $item } is given { $points }
offer-upload = The upload is this student's
offer-waive = Waive the lateness

## The markers' files

marking-other-file = marking/{ $file } was not read: a marker's file has a name that ends in .jsonl, and lies right in marking/.
marking-cut-line = Line { $line } of marking/{ $file } is cut off, and was passed over. If the file is a copy, copy it again.
marking-unknown-item = marking/ has decisions about “{ $item }”, which is not part of this grading. They are kept, and not used.
marking-unknown-student = marking/ has decisions about { $student }, who is not in this class. They are kept, and not used.
marking-old-folder = This folder was graded by an earlier release, which kept only the uploads' source. To see their other files, or to run anything again, run `judge grade` once more; no decision is lost.
merge-not-run = Some decisions in marking/ need a program run, so their marks are held: { $cause }

## `grade --locate`

grade-searching = The marks are written. Searching { $count ->
    [one] 1 program for its fix
   *[other] { $count } programs for their fixes
}; if you stop this, the same command carries on.
grade-searched = Failing programs with a fix: { $fixed } of { $count }. Searched in this run: { $searched }.
grade-search-out-of-time = The time ran out for { $count }; a longer --time searches those again.
grade-search-failed = A fault of the judge ended the search for { $count }, which the next run tries again:
