## Learning platforms, and deadlines

platform-unknown-names = The upload's name looks like one that a platform made, but the layout is not known. It may be one file or attempt of several, or late, so the mark is provisional. List the uploads in a manifest, or name each for its student alone.

deadline-to-come = Nothing was handed in yet, and the deadline is { $time }, so no mark goes into the gradebook. Download and grade again after it.
deadline-rival = The deadline { $used } was applied, but the worksheet gives { $listed }, which changes the late penalty, so the mark is provisional. Put the right deadline in the roster, or set the points with `judge mark`.
deadline-mismatch = No due date in the worksheet is the assignment's deadline, { $time }. Where the worksheet's is later, it counts. Check `deadline` in course.toml.
deadline-of-stranger = The upload is late and matches nobody on the roster, where somebody with a deadline of their own has no upload, so the mark is provisional. Mend the name or the id in the roster, or set the points with `judge mark`.

moodle-upload-order = In Moodle, upload gradebook.csv first and feedback.zip second. Moodle silently skips a row whose grade or feedback changed after the worksheet was downloaded, so before any later upload download the worksheet again and grade again.
moodle-dates-unread = The worksheet has a date for them that cannot be read, so it is not known whether they are in time, and the mark is provisional. Download the worksheet again with Moodle set to English.
moodle-draft = The upload is a draft that was never submitted, and was graded like any other. If drafts do not count, set the points with `judge mark`.
moodle-upload-missing = The worksheet says that they handed something in, but the download has nothing of theirs, so the mark is provisional. Download all submissions again, or look in Moodle and set the points with `judge mark`.
moodle-upload-unlisted = The download has an upload of theirs, but the worksheet says that there is none, so the mark is provisional. Download the submissions and the worksheet again, one right after the other.
moodle-number-unconfirmed = The folder has a name and the worksheet has neither names nor groups, so the folder's number may be a group's, and the mark is provisional. Give the worksheet with all the columns that Moodle wrote.
moodle-grade-locked = The worksheet says that their grade cannot be changed, so Moodle will skip their row. Unlock the grade in Moodle before you upload.
moodle-group-pages-differ = feedback.zip has no page for a group whose members' pages differ, since Moodle would show it to them all. Send those members their pages from feedback/.
moodle-group-unmatched = The worksheet is for groups, and no single group in it has this folder's name, so the mark goes to no member. Give each group a name of its own in Moodle, and download the submissions and the worksheet again.
moodle-group-disputed = Their team on the roster is not their group in the worksheet, so the mark is provisional. Mend the roster's team, or set the points with `judge mark`.
moodle-default-group = Moodle puts all who are in no group, or in several, into “{ $group }”, so { $count } students share one upload and their marks are provisional. Find out whose work it is, and set the points with `judge mark`.
moodle-default-group-feedback = Moodle takes no feedback for its default group from a zip. Send them their page from feedback/.

canvas-late-policy = These marks already include the late penalty. If the course has a late policy in Canvas, Canvas takes its own from them again: before you import gradebook.csv, turn that policy off, or set the late submissions' status to None.
canvas-anonymous = The download is anonymous, so nothing joins it to a roster or to Canvas's export. Enter the marks in SpeedGrader, or turn anonymous grading off and download again.
canvas-not-assigned = Their cell says N/A, as Canvas writes when the assignment is not theirs or is still anonymous, so it is unchanged.
canvas-group = The upload is named “{ $group }”, so it is probably a group's, and Canvas names only this member. To mark the others, give --roster with a “team” column.
