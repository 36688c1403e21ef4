## The summary of a run

layout-platform = a { $name } download
layout-repositories = a folder of repositories
layout-plain = a folder, file or archive for each
layout-manifest = a manifest
grade-class = { $heading }: { $count ->
        [one] 1 student
       *[other] { $count } students
    }, from { $layout }
grade-ran = Ran { $count ->
        [one] 1 case
       *[other] { $count } cases
    } in { $ran } of { $all } distinct submissions, from { $course }.
grade-merged = Merged { $count ->
        [one] 1 shard
       *[other] { $count } shards
    }.
grade-shard = Shard { $shard } is finished. Join the shards with `judge merge`.
grade-middle = Mean { $mean }, median { $median }, out of { $most }.
grade-middle-without = That leaves out the marks that are still provisional: { $count }.
grade-moved = Marks that moved
grade-written = Wrote { $folder }: start with report.html.
class-moved-new = new
class-moved-gone = no longer in the class
class-moved-submission = the submission changed
class-moved-attempt = another attempt counts
class-moved-passes = now passes { $cases }
class-moved-fails = now fails { $cases }
class-moved-added = new cases: { $cases }
class-moved-removed = cases removed: { $cases }
class-moved-fault = a fault of the judge came or went
class-moved-points = the points changed
class-moved-rubric = the rubric's scores changed
class-moved-lateness = the late penalty changed
class-moved-due = the deadline passed, or was moved
class-moved-override = an override changed
class-moved-scheme = the exercises, their points or weights, the scale or the rounding changed
