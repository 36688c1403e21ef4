## Unit tests

test-fails = A check of this test does not hold.
test-fails-with = A check of this test does not hold: { $said }
test-throws = This test was stopped by { $said }
test-scores-nothing = This test gives your work no points.
test-skipped = This test was skipped, so it earns nothing.
test-unreported = This test gave no result, so it earns nothing.
test-exits = Your code ended the whole program, with exit code { $code }, before this test was over.
test-timeout = This test has a time limit of its own, and your code took longer: { $said }
test-needs = This test uses `{ $name }`, which your code does not have.
test-undefined = This test leads to a call of `{ $name }`, which your code does not define.
test-unbuilt = This test does not compile with your code. Check the names and the types of what it uses.
test-unbuilt-with = This test cannot run with your code: { $said }
title-assertion = where, in the test:
title-test-says = the test also says:
title-test-purpose = what the test checks:
test-needs-other = This test uses `{ $name }`, which your code does not have. It has `{ $near }`.
test-asks-to-exit = Your code tried to end the whole program before this test was over.
test-needs-module = This test imports `{ $name }`. None of your files has that name, and no such package is installed.
title-value-diff = expected (-) and got (+):
page-value-diff = Expected (−) and got (+)
