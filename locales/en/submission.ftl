## Submissions

no-files = There is no file to judge.
no-source = There is no source file, only: { $found }
source-empty = { $file } is empty.
source-not-text = { $file } is not plain text. It may be a word processor's document or a compiled program.
several-programs = There is more than one program, and no name says which is meant: { $files }
too-many-sources = There are { $found } source files, and the most is { $most }.
wrong-language = This exercise requires { $required }, but { $file } is in { $found }.
required-file = This exercise requires { $required }, but the files are: { $found }
repair-encoding = { $file } was saved as { $encoding }, and was read as such.
repair-line-ends = { $file } had Windows line ends, which were changed.
repair-renamed = { $from } was built as { $to }.
repair-chosen = There are several programs; { $file } was judged, for its name.
repair-void-main = { $file } has `void main`, which was built as `int main` returning 0.
repair-pause = { $file } pauses or clears a Windows console (system("pause"), getch()); that was left out.
repair-windows-header = { $file } includes { $header }, which only Windows has; a stand-in was used.
repair-include = { $file } includes { $header }, which was found as { $found }.

## Choosing and tidying a submission

too-much-source = The source files are over { $most } MiB in all, which is the most.
repair-left-out = The program does not build with { $files }, which it does not need, so that was left out.
repair-other-main = { $file } has a `main` of its own, which was set aside.
repair-closing-input = { $file } ends with an `input()` that only holds the window open; that was left out.
