## Builds

build-failed = Your program does not compile{ $count ->
        [one] .
       *[other] : { $count } errors. Mend the first one first, since the others often follow from it.
    }
build-stopped = The compiler was stopped: { $limit ->
        [time] it took too long.
        [memory] it took too much memory.
       *[other] it crashed, or printed or wrote too much.
    }
build-left-nothing = The build must leave one program at { $file }, and it did not.
no-main = Your program has no `main` function.
function-missing = This exercise requires `{ $required }`, which your code does not have.
function-differs = This exercise requires `{ $required }`, but your code has `{ $found }`.
forbidden = This exercise forbids { $forbidden }, and your code uses { $used }.
warnings-fail = This exercise requires a build with no warnings, and yours has { $count }.
main-needs-java-25 = A `main` that has no class, is not `static`, or takes no `String[]` needs Java 25, and the compiler here is { $version }.
advice-classic-main = Write `public static void main(String[] args)`, inside a class.
