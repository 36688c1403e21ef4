## Cases that call a function

title-call = the call:
title-expected-value = it should return:
title-returned-value = it returns:
call-differs = `{ $call }` should return { $expected }, but returns { $got }.
call-differs-at = What `{ $call }` returns should have { $expected } at { $place }, but has { $got }.
call-raises = `{ $call }` raises { $got }
call-setup-raises = The lines before the call raise { $got }
call-raises-other = `{ $call }` should raise { $expected }, but raises { $got }
call-does-not-raise = `{ $call }` should raise { $expected }, but returns { $got }.
call-exited = Your program ends, with exit code { $code }, before `{ $call }` returns.
call-crashed = Your program crashes before `{ $call }` returns.
call-too-large = What `{ $call }` returns is too large to be compared: over { $mib } MiB as text.
call-too-deep = What `{ $call }` returns cannot be compared, since it is nested more than { $levels } deep.
call-unreadable = What `{ $call }` returns cannot be read as a value. In Rust, use #[derive(Debug)] on its type.
call-opaque = What `{ $call }` returns cannot be compared, since it is or holds this: { $what }.
call-misfit = `{ $call }` does not fit your `{ $found }`.
call-unbuilt = `{ $call }` does not compile with your code.
call-unreachable = The call cannot reach your `{ $name }`.
advice-call-misfit = Give it the parameters, result and modifiers that the statement asks for.
advice-call-unreachable = `{ $name }` must stand in the file and the place that the statement names, and inside no other function. Check its indentation and the brackets around it.
advice-call-near-name = Your code has `{ $found }`. If that is the one, rename it to `{ $name }`.
advice-call-use-print = Your function returns this, and should print it.
advice-call-rounding = The numbers are nearly right. Check the rounding, and the order of the operations.
advice-call-type = That is { $got ->
        [boolean] a boolean
        [number] a number
        [text] a string
        [list] a list
        [tuple] a tuple
        [set] a set
       *[map] a dictionary
    }, and it should be { $expected ->
        [boolean] a boolean
        [number] a number
        [text] a string
        [list] a list
        [tuple] a tuple
        [set] a set
       *[map] a dictionary
    }.
