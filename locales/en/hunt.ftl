## What a hunt found

hunt-progress = inputs
hunt-counterexample = counterexample
title-game = the game:
title-oracle-input = what the other side was given:
title-empty-input = the input is empty.
hunt-unsteady = Your program failed on this input, then passed when it ran again. Look for a variable with no starting value, or for something random.
hunt-shrunk = This is the smallest failing input that the hunt could find (seed { $seed }).
hunt-out-of-time = The time ran out while this input was being made smaller (seed { $seed }). A longer --time may give a smaller one.
hunt-first-game = This is the first game that fails.
hunt-blocked = The hunt starts once the program builds.
hunt-nothing =
    { $count ->
        [one] No counterexample in 1 input.
       *[other] No counterexample in { $count } different inputs.
    }
hunt-no-proof = That is no proof: another --seed or a longer --time tries others.
hunt-guesses = guesses
hunt-games = games
hunt-all-games = All { $games } games were played right, in { $guesses } guesses.
game-length =
    { $count ->
        [one] 1 guess
       *[other] { $count } guesses
    }

## Saving a counterexample

hunt-saved = Saved as the case { $case } in { $path }.
hunt-saved-already = Nothing was saved: the case { $case } already has this input.
hunt-save-bundled = Nothing was saved: the bundled course cannot be changed. For a course of your own, this is the case:
hunt-save-by-hand = This is the case, to add by hand:
hunt-save-failed = the case could not be added, and exercise.toml is as it was:

## Why there is no hunt

hunt-random = the right output of { $exercise } is random, so no one input can show a program wrong; use `judge check`
hunt-no-generator = { $exercise } has no generator, so there are no inputs to try; its author can add `generator = {"{"} program = "generator.py" {"}"}` to its exercise.toml
hunt-scripted = the dialogues of { $exercise } are all written out, so there are no others to try; use `judge check`
hunt-regex = the cases of { $exercise } expect regular expressions, which the reference's output cannot stand for; use `judge check`
hunt-no-reference = this copy of the course has no reference for { $exercise }, so there is nothing to compare your program with; use `judge check`
hunt-not-countable = --exhaustive needs a built-in oracle whose games can be counted, and this exercise has a generator; leave the flag out
hunt-generator-failed = the exercise's generator failed
hunt-exited = it exited with code { $code }. { $words }
hunt-over-limit = it went over a limit on time, memory or output
hunt-not-text = its output is not UTF-8 text
hunt-reference-unbuilt = the exercise's reference does not build
hunt-reference-failed = the exercise's reference failed on the generated input “{ $input }”
hunt-odd-exit = it exited with code { $code }, which no case of the exercise expects
hunt-missing-tool = this hunt needs `{ $tool }`, which is not installed or not on the PATH; install it and try again
hunt-cannot-build = the program could not be built
hunt-cannot-judge = the generated input “{ $input }” could not be judged
