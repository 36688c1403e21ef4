## Choosing and tidying a submission

too-much-source = The source files are over { $most } MiB in all, which is the most.
repair-left-out = The program does not build with { $files }, which it does not need, so that was left out.
repair-other-main = { $file } has a `main` of its own, which was set aside.
