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
doctor-no-sanitizers = its sanitizers do not work, so `memcheck` fails and crashes get no line; install libasan and libubsan
doctor-no-sanitizers-in-mingw = its sanitizers do not work, so `memcheck` fails and crashes get no line; MinGW has none, so use WSL for those
doctor-no-leak-check = its sanitizer has no leak check, so `memcheck` finds no leaks, and `judge grade` gives no mark for those cases
caveat-random-addresses = address randomisation cannot be turned off, so a faulty program may not repeat
caveat-ptrace = a stall may be seen late and leak checks may fail; set kernel.yama.ptrace_scope to 1
caveat-signals = a program cannot signal one of its children before Linux 6.12
caveat-chmod = `chmod` does nothing, so a Makefile cannot run a program that it has just built
caveat-macos = macOS keeps addresses random, and is slow to tell that a program has stalled
caveat-cpu-limit = the limit on CPU time does not hold here, so only the wall limit ends an endless program
caveat-memory-limit = the limit on memory does not hold here
caveat-process-limit = the limit on processes does not hold here
caveat-children = the processes that a program starts do not end with it here
caveat-waiting = the judge cannot tell here that a program waits for input, so cases with prompts run out of time
caveat-unsure = it may be that { $lack } ({ $error })
isolation-needs-linux = isolation `{ $level }` is not available here: it needs Linux
isolation-needs-namespaces = isolation `full` is not available here: { $reason }; it needs Linux 5.13 or later with Landlock, and user namespaces (on Ubuntu: `sysctl kernel.apparmor_restrict_unprivileged_userns=0`; Docker refuses them by default)
isolation-needs-landlock = isolation `confined` is not available here: { $reason }; it needs Linux 5.13 or later, with `landlock` in the `lsm=` boot option
isolation-needs-folder = isolation `none` is not available here: { $reason }; it needs a temporary folder to write to (set TMPDIR, or TMP on Windows)
