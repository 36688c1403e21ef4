## The marking desk. The pages get these as patterns: a variable is one lower-case word, and only `count` may select.

## On the command line

desk-address = The marking desk is at { $address }
desk-running = You are marking as { $marker }. Each decision is saved at once; Ctrl+C stops the desk.
desk-no-browser = No browser could be opened; open that address in one.
desk-forbidden = This is not the desk's address. Open the one that `judge mark` printed when it started.

## What can go wrong

desk-unreachable = The desk has stopped, so nothing can be saved. Start `judge mark` again and open its new address: this browser keeps what you typed.
desk-too-large = That is more than the 4 MiB that the desk takes at once.
desk-bad-request = The desk cannot read this request: { $cause }
desk-regraded = The class was graded again since this screen was drawn. Close any form, press r, and decide again.
desk-no-such-student = That student is no longer in the class. Press r.
desk-no-such-file = That file is not in the grading folder. Run `judge grade` again to bring it in.
desk-cannot-run = To run a program again the desk needs the course and the sandbox: { $cause }. If the course has moved, start the desk with `--course DIR`.
desk-edited-a-name = A line that you edited has a hidden name (•••) in it. Leave that line as it was, or start the desk without `--anonymous`.
desk-not-a-number = “{ $typed }” is not a number. Write it like 1.5.
desk-field-is-empty = Fill in “{ $field }”.
desk-no-time = Give a date and a time.
desk-choose-receiver = { $count } students fit that name; choose one from the list.
desk-nothing-to-mend = There is no program here to mend. Assign a file to this exercise first, under “Whole upload”.
desk-nothing-edited = The copy is the same as the upload. Edit it first.

## On every screen

desk-screen-mark = Submissions
desk-screen-open = To settle
desk-screen-groups = Groups
desk-screen-comments = Comments
desk-screen-history = History
desk-screen-publish = Publish
desk-anonymous = anonymous
desk-student = Student { $number }
desk-upload = Upload { $number }
desk-students = { $count ->
        [one] 1 student
       *[other] { $count } students
    }
desk-and-more = { $count ->
        [one] and 1 more
       *[other] and { $count } more
    }
desk-progress = { $marked } of { $all } marked
desk-saving = Saving…
desk-saved = ✓ Saved
desk-not-saved = ✗ Not saved
desk-working = Working…
desk-undo = Undo
desk-redo = Redo
desk-nothing-to-undo = You have no decision to undo.
desk-undone-notice = Undone: { $what }
desk-changed-elsewhere = This has changed in another tab, by another marker or by a new grading.
desk-reload = Show the latest
desk-close = Close
desk-show-more = Show more
desk-total = Total
desk-provisional = provisional
desk-exercise = Exercise
desk-file = File
desk-edit = Edit
desk-remove = Remove

## The list of students

desk-search = Search
desk-filter = Which students
desk-filter-all = Everyone
desk-filter-unmarked = Still to mark
desk-filter-open = With something to settle
desk-filter-failing = Failing a case
desk-filter-group = The chosen group
desk-order = Order
desk-order-class = In the class's order
desk-order-name = By name
desk-order-lowest = Fewest points first
desk-order-highest = Most points first
desk-left = { $count ->
        [one] 1 left
       *[other] { $count } left
    }
desk-nobody-found = No student fits.
desk-state-open = has something to settle
desk-state-absent = nothing handed in
desk-state-marked = marked
desk-state-unmarked = still to mark

## A submission

desk-previous = Previous
desk-next = Next
desk-next-unmarked = Next unmarked
desk-done = Done
desk-first-in-list = This is the first student in the list.
desk-last-in-list = This is the last student in the list.
desk-only-this-left = Only this submission is left to mark.
desk-none-left-in-list = Nothing is left to mark in this list.
desk-none-left = Every submission is marked. See what is left to settle (Shift+O), and publish (Shift+P).
desk-rubric-first = Score the rest of the rubric first.
desk-for-team = Decide for the team too:
desk-whole-upload = Whole upload
desk-role-not-judged = not judged
desk-role-late = late
desk-unmatched = no exercise
desk-no-upload = Nothing was handed in.
desk-empty-file = This file is empty.
desk-cannot-show = The desk cannot show this kind of file.
desk-pdf-has-keys = The PDF has the keys until the pointer leaves it
desk-download = Download it
desk-lines-left-out = { $count ->
        [one] 1 more line is not shown.
       *[other] { $count } more lines are not shown.
    }
desk-rubric = Rubric
desk-rubric-keys = type the points
desk-other-points = Other points, or a note
desk-criterion-lead = The student sees the reason. Leave the points empty to clear them.
desk-from-overrides = From overrides.csv
desk-results = Results
desk-sum = The sum
desk-related-failure = The same failure as
desk-related-fix = The same fix as
desk-related-identical = ! The same files as
desk-related-alike = ! The same, but for names, comments and layout, as

## Forms

desk-save = Save
desk-cancel = Cancel
desk-discard = Discard
desk-preview = Preview
desk-draft = draft
desk-draft-restored = You typed this earlier, and it is not saved yet.
desk-marks-move = { $count ->
        [one] 1 mark moves
       *[other] { $count } marks move
    }
desk-spared = Left as they are, since something else was decided for them; change that on their own screen:
desk-all-spared = Each of these students already has a decision on this. Change it on their own screen.
desk-reason = Reason
desk-points = Points
desk-points-of = Points, of { $most }
desk-set-points = Set points
desk-set-total = Set the total
desk-set-points-title = Set the points: { $title }
desk-set-points-lead = These points replace the whole sum, lateness included, and need a reason. Leave them empty to go back to the sum.

## Comments

desk-comment = Comment
desk-comment-on-line = Comment on the line
desk-comment-at = Comment on line { $line }
desk-adjust = Comment
desk-adjust-title = Comment on the whole submission
desk-effect = Effect
desk-deduct = − deduct
desk-add = + add
desk-saved-comments = Comments given before
desk-reuse-comment = Or give one of these again (↓)
desk-edit-comment = Change this comment everywhere
desk-edit-comment-lead = Change a comment's text or points once, and every mark that has it follows.
desk-no-comments = No comments yet. On a submission, press c at a line; the comment is then listed here, to be given again.
desk-uses = { $count ->
        [one] given once
       *[other] given { $count } times
    }

## Mend and rerun

desk-mend = Mend and rerun
desk-mended = Mended
desk-mend-lead = The upload stays as it is. The student gets the copy's score less the deduction, and sees the edit and the reason.
desk-mend-copy = A copy of the program
desk-mend-reason = Reason, for the student
desk-deduction = Deduction
desk-run-cases = Run the cases
desk-mend-score = The mended program scores { $score }
desk-mend-cost = Less { $deduction }: { $reason }
desk-mend-not-run = The mended program has not been run on this machine yet.
desk-fix-found = A fix was found
desk-fix-gains = { $count ->
        [one] With it, 1 more case passes.
       *[other] With it, { $count } more cases pass.
    }
desk-accept-fix = Accept the fix
desk-accept-fix-for-all = Accept the fix for all

## What is open

desk-open-lead = What the judge cannot settle by itself. Each choice shows the mark that it would give before it is saved.
desk-nothing-open = Nothing is left to settle.
desk-left-to-mark = { $count ->
        [one] 1 submission is still to mark.
       *[other] { $count } submissions are still to mark.
    }
desk-holds-mark = holds the mark
desk-kind-conflict = Decisions in conflict
desk-kind-fault = A fault of the judge
desk-kind-not-run = Not run yet
desk-kind-changed-upload = A new upload since the marking
desk-kind-owner = Whose upload is it?
desk-kind-unmatched = A file with no exercise
desk-kind-program = Which program counts?
desk-kind-deadline = Which deadline applies?
desk-kind-late = Late
desk-kind-held = Waiting for your decision
desk-kind-rubric = The rubric is not scored
desk-strays = Uploads that are nobody's
desk-strays-hidden = These cannot be shown without names. Start the desk without `--anonymous` to assign them.
desk-about-class = About the class and the folder
desk-deadline-was = The deadline was { $time }.
desk-extend = Grant an extension
desk-new-deadline = New deadline (UTC{ $zone })
desk-assign-upload = Give the upload to a student
desk-receiver = The student whose work it is
desk-assign-file = Assign…
desk-assign-file-title = Which exercise is { $file } for?
desk-no-exercise = None

## Groups

desk-same-failure = Same failure
desk-same-failure-lead = Students by the first case that they fail, and how. The example is the first student's.
desk-same-failure-none = No program fails a case.
desk-same-fix = Same fix
desk-same-fix-lead = Programs that the same small edit mends.
desk-same-fix-none = None is known. `judge grade --locate` searches for fixes.
desk-copies = Copies
desk-copies-lead = Short programs can be alike by chance: read them before you conclude.
desk-copies-found = { $count ->
        [one] 1 group of submissions is the same, or nearly.
       *[other] { $count } groups of submissions are the same, or nearly.
    }
desk-copies-none = No two submissions are the same.
desk-group-identical = the same files
desk-group-alike = but for names, comments and layout
desk-group-comment = Comment on all
desk-group-comment-title = { $count ->
        [one] A comment for 1 student
       *[other] One comment for { $count } students
    }
desk-go-through = Go through them
desk-side-by-side = Side by side
desk-compare-lead = ≠ marks a line that the other does not have, spaces aside.
desk-left-student = Student on the left
desk-right-student = Student on the right
desk-open-submission = Open the submission

## History and publishing

desk-history-lead = Every marker's decisions, the newest first. An undo can be undone too.
desk-no-history = Nothing has been decided yet.
desk-decision-replaced = replaced
desk-decision-undone = undone
desk-publish-lead = Writes the gradebook, the feedback pages and the report again, with every decision. Nothing is sent anywhere, and you can publish again. The feedback is written in English; for Italian, start the desk with `--locale it`.
desk-publish = Publish
desk-final-marks = Final marks
desk-provisional-marks = Not final
desk-unmarked-submissions = Still to mark
desk-open-matters = To settle
desk-kept-out = { $count ->
        [one] 1 mark is not final, and stays out of the gradebook.
       *[other] { $count } marks are not final, and stay out of the gradebook.
    }
desk-has-unpublished = Some decisions are not published yet.
desk-all-published = The files have every decision.
desk-published = { $count ->
        [one] ✓ Published. 1 mark has changed.
       *[other] ✓ Published. { $count } marks have changed.
    }
desk-published-in = The files are in

## The keys

desk-keys = Keys
desk-keys-moving = Moving
desk-keys-marking = Marking
desk-keys-screens = Screens (capitals with Shift)
desk-keys-forms = In a form
desk-help-done = Done with this one; on to the next unmarked
desk-help-exercise = Next exercise
desk-help-file = Next file
desk-help-line = Choose a line, or scroll a PDF
desk-help-digit = That many points for the criterion
desk-help-half = Half its points; all of them
desk-help-criterion = Next and previous criterion
desk-help-undo = Undo your last decision
desk-help-enter = Preview, or save
desk-help-new-line = A new line
desk-help-run = The same as Enter, from the editor
desk-help-reuse = Choose a comment given before
desk-help-escape = Close, and keep what is typed
