gradescope-not-graded = NOT GRADED: the judge could not finish, for the reason below. This 0 is not your mark: tell your instructor, who can run the autograder again.
gradescope-not-graded-test = Not graded
