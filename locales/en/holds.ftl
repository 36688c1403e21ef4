## Why a mark waits for a person, and what settles it

hold-vanished = The upload that counted in an earlier run is no longer in the download. Its points are kept, but are provisional. Grade again with that upload among the rest, or set the points with `judge mark`. For another class, choose another --out.
hold-chosen = The program that was judged loses points, and { $others } may be the one that was meant. The student's page in students/ shows both. Take the wrong one out of a copy of the download and grade again, or set the points with `judge mark`.
hold-rubric-alone = The rubric has points, but no upload counts. Take those points back, or set the exercise's points, with `judge mark` or in overrides.csv.
hold-changed-upload = The upload has changed since { $item } was filled in. Look at it again, then change that row's points or reason in overrides.csv; adding “checked” to the reason is enough.
hold-no-module = Much of the class imports the module { $name }, which was not found. If they may use it, install it or hand it out with the exercise's `provide`, and grade again. If not, set their points with `judge mark`.
hold-no-header = Much of the class includes { $name }, which was not found. If they may use it, install its library or hand it out with the exercise's `provide`, and grade again. If not, set their points with `judge mark`.
hold-no-package = Much of the class uses the package { $name }, which was not found. If they may use it, add it to the course's libraries, and grade again. If not, set their points with `judge mark`.
hold-no-class = Much of the class uses a class { $name }, which was not found. If the course supplies it, hand it out with the exercise's `provide` or the classpath, and grade again. If not, set their points with `judge mark`.
attempt-vanished = No longer in the download: { $upload }

## The output folder

folder-old-gradebook = gradebook.csv is from an earlier run, and may not have today's marks. Grade with --gradebook before you upload it.
folder-kept = The judge needs the name { $from }, and did not write what was there: that is now { $to }.
file-not-judged = not judged
file-late = late, does not count
hold-no-function = Much of the class uses { $name }, which was not found. If they may use it, link its library in the course's recipe or install a version that has it, and grade again. If not, set their points with `judge mark`.
hold-graded-without-upload = Nothing was handed in, but the gradebook already has a grade for them, which was left as it is. To replace it, set their total in overrides.csv.
