# Wrong use of a command.

error = error
in-course = in { $folder }
in-bundled-course = in the bundled course
unknown-name-near = unknown { $kind } `{ $typed }`; did you mean `{ $near }`?
unknown-name-none = unknown { $kind } `{ $typed }`; none is defined
unknown-name-choose = unknown { $kind } `{ $typed }`; choose from { $known }
only-text-or-json = this command writes only `--format text` or `json`
command-has-no-isolation = a command after `--` runs with no isolation; give its source files to isolate it
command-has-no-functions = a program after `--` has no functions for the cases to call; give its source files
play-needs-oracle = `--case` must name a visible case that has an oracle
play-no-program = every case of this exercise calls a function or is a unit test, so there is no program to run
play-needs-arguments = This program takes arguments. Give them after `--`: judge play { $exercise } -- ARGUMENT
play-unbuilt = the reference does not build: { $cause }

# judge doctor

doctor-isolation = Isolation: { $level }
doctor-promise = { $level ->
    [full] a program sees only its own files, the system and its toolchain
    [confined] as `full`, but a program can list processes and test for paths
   *[none] limits only: a program can do whatever its user can
    }
doctor-available = available
doctor-unavailable = unavailable
doctor-note = Note: { $note }.
doctor-languages = Languages, each built and run in the sandbox
doctor-frameworks = Unit-test frameworks that the course uses
doctor-works = works
doctor-untried = untried
doctor-missing = missing
doctor-broken = broken
doctor-lacks-tool = `{ $tool }` is not installed, or not on the PATH; install it and run the judge again
doctor-limits = Limits: { $error }.
