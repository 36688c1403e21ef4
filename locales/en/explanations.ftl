## What is wrong at one line. The rules in src/language/*/advice.toml name most of these.

at = { $lead ->
        [build] Your program does not compile. { $count ->
            [one] In
           *[other] The first of { $count } errors is in
        } { $file }, line { $line }:
        [promoted] In { $file }, line { $line }, is a warning, which this course counts as an error:
        [crash] It crashed in { $file }, line { $line } ({ $cause }):
       *[other] In { $file }, line { $line }:
    }
dialect = this course's compiler flags ({ $flags }) allow
did-you-mean = Did you mean `{ $similar }`?
similar-or-declare = { $has_similar ->
        [true] { did-you-mean }
       *[false] Declare it before this line, in this block or one around it.
    }
similar-or-assign = { $has_similar ->
        [true] { did-you-mean }
       *[false] Give it one before this line; a text needs quotes.
    }
similar-or-spelling = { $has_similar ->
        [true] { did-you-mean }
       *[false] Check its spelling, and, if it is yours, that you wrote it and handed it in.
    }
similar-or-prototype = { $has_similar ->
        [true] { did-you-mean }
       *[false] Put its prototype, or the header that has it, above this line.
    }
lookalike = { $lookalike ->
        [curly-quote] a curly quote, as a word processor writes it
        [accent] an accent, not an apostrophe
        [en-dash] an en dash, not a hyphen
        [em-dash] an em dash, not a hyphen
        [typeset-minus] a typesetter's minus or hyphen
        [ellipsis] three dots in one character
        [space] a special space, such as a no-break one
        [invisible] an invisible character
        [ordinal] not the degree sign
        [combining] a letter followed by a combining accent
        [accented] a letter with an accent
       *[other] a character that code cannot hold
    }
stray-cure = { $lookalike ->
        [invisible] Remove it.
        [other] Remove it.
       *[plain] Type `{ $plain }` in its place, in a code editor.
    }

## Errors

stray-character = { at } `{ $character }` ({ $code }) is { lookalike }. { stray-cure }
error-missing = { at } a `{ $mark }` is missing.
error-expected = { at } the compiler expects a `{ $mark }` in this line, and finds something else.
error-surplus = { at } there is a `{ $mark }` too many.
error-gap = { at } two things follow each other with nothing between them. A `,` or an operator is missing, or a quote is out of place.
error-comma = { at } a `,` may be missing between two values.
error-never-closed = { at } a `{ $mark }` is never closed.
error-open-comment = { at } this comment is never closed with `*/`.
error-unclosed-brace = { at } a `{"{"}` is never closed. Going by the indentation, it is this one.
error-surplus-brace = { at } there is a `{"}"}` too many, here or above, or its `{"{"}` is missing.
error-mismatched = { at } a `{ $mark }` closes a `{ $opening }`.
error-apostrophe = { at } a string is never closed. If it holds an apostrophe, put it in double quotes.
error-string-quotes = { at } single quotes hold exactly one character. A text takes double quotes.
error-char-quotes = { at } double quotes make a string. One character takes single quotes, as in `'a'`.
error-nested-function = { at } a function starts inside another. Move it out of that one's braces.
error-body-without-head = { at } this `{"{"}` belongs to no function. Check for a `;` after the function's `(…)`.
error-no-body = { at } this method has no body. Check for a `;` after its `(…)`.
error-lone-else = { at } this `else` has no `if`. Check for a `;` right after the `if (…)`, and for braces around what the `if` does.
error-lone-else-indented = { at } this `elif` or `else` has no `if`, or its condition is incomplete. It must line up with its `if`, with only indented lines between them.
error-lone-try = { at } a `try` above needs its `except` before this line.
error-else-condition = { at } `else` takes no condition. Leave it out, or use the form with `if`.
error-for-header = { at } a `for` has three parts, with a `;` between them: `for (i = 0; i < n; i++)`.
error-write = { at } write `{ $right }`, not `{ $wrong }`.
error-no-value = { at } a value is missing before `{ $mark }`.
error-out-of-place = { at } `{ $mark }` cannot stand here. Look at what comes just before it.
error-incomplete = { at } a value is missing, or a word or mark stands where a value should.
error-name-expected = { at } a name is missing. A parameter or a field needs both a type and a name.
error-directive = { at } there is no `#{ $name }`. Check its spelling; a comment starts with `//` or `/*`.
error-outside-class = { at } this stands outside any class. Move it inside the class's braces.
error-outside-method = { at } this statement stands outside any method. Move it into one.
error-outside-function = { at } this `return` stands outside any function. Check its indentation.
error-outside-loop = { at } this stands outside any loop or `switch` that it could belong to.
error-indent-wanted = { at } this line must be indented, since the one before it ends in `:`.
error-indent-unwanted = { at } this line is indented more than the one before it, which opens no block. Line them up.
error-indent-unmatched = { at } this line lines up with no block above it. Indent it exactly as the lines that it belongs with.
error-tabs = { at } the indentation mixes tabs and spaces. Use only spaces.
error-braces = { at } in Python a block starts with `:` and is indented. It takes no braces.
error-print = { at } `print` needs parentheses: `print(…)`.
error-f-string = { at } in this f-string, a pair of braces is incomplete, or holds no valid expression.
error-leading-zero = { at } a whole number cannot start with 0.
error-digit-first = { at } a name cannot start with a digit, and a product needs its `*`.
error-default-order = { at } parameters with a default value must come last.
error-keyword-order = { at } arguments that are given by name must come last.
error-backslash = { at } a `\` is out of place. In a string, write `\\` for one backslash.
error-reserved = { at } that word is reserved by the language. Give the variable another name.
error-shell-prompt = { at } `>>>` is the prompt of Python's shell, and no part of a program. Remove it.
error-empty-file = { at } this file has no code.

## Names

unknown-name = { at } `{ $name }` is not declared here. { similar-or-declare }
unknown-variable = { at } `{ $name }` has no value here. { similar-or-assign }
unknown-type = { at } `{ $name }` is not a type that is known here. { similar-or-spelling }
unknown-function = { at } `{ $name }` is called before it is declared. { similar-or-prototype }
unknown-definition = { at } `{ $name }` is never defined. { similar-or-spelling }
unknown-method = { at } there is no method `{ $name }` for this value and these arguments. { similar-or-spelling }
unknown-header = { at } there is no header `{ $name }` here. { similar-or-spelling }
error-no-package = { at } there is no package `{ $name }` here. Check its spelling, and that you handed in all your files.
error-include = { at } `{ $name }` needs `#include <{ $header }>` at the top of the file.
error-import = { at } `{ $name }` needs `{ $import }` at the top of the file.
error-std = { at } write `std::{ $name }`, or `using namespace std;` after your includes.
error-iostream = { at } `{ $name }` needs `#include <iostream>` and `using namespace std;` at the top of the file.
error-package = { at } this file must start with `package { $package };`, so that it and { $other } can find each other's classes.
error-file-name = { at } the public class `{ $name }` must be in a file of its own, named { $name }.java.
error-no-member = { at } this value has no member `{ $name }`. Check the spelling, and the value's type.
error-called-early = { at } `{ $name }` is called above, before it is declared. Move it up, or put its prototype before the call.
error-conflict = { at } `{ $name }` does not match its other declaration. The types must be the same in both.
error-twice = { at } `{ $name }` is declared twice. Remove one declaration, or choose another name.
error-private = { at } `{ $name }` is private, or protected, and cannot be used from here.
error-static = { at } `{ $name }` belongs to an object, and a `static` method has none. Make it `static` too, or use it on an object.
error-abstract = { at } this class must define `{ $method }`.

## Values and types

error-compare = { at } `=` assigns; to compare, write `==`.
error-not-assignable = { at } only a variable can stand to the left of `=`.
error-array-assigned = { at } a whole array cannot be assigned with `=`. Copy its elements, or use `strcpy` for a string.
error-constant = { at } `{ $name }` is constant, and cannot be changed.
error-too-few = { at } `{ $name }` takes more arguments than this call gives it.
error-too-many = { at } `{ $name }` takes fewer arguments than this call gives it.
error-call-too-few = { at } the function takes more arguments than this call gives it.
error-call-too-many = { at } the function takes fewer arguments than this call gives it.
error-type-needed = { at } the compiler needs its type: write it out, as in `let n: i32` or `parse::<i32>()`.
error-no-types = { at } a variable is declared with `let` or `const`, and with no type.
error-const-unset = { at } a `const` needs its value at once. Give it one, or use `let`.
error-await = { at } `await` needs its function to be `async`.
error-no-overload = { at } no `{ $name }` takes these arguments. Check their number, order and types.
error-arrow = { at } this is a pointer, so write `->` before its member, not `.`.
error-dot = { at } this is no pointer, so write `.` before its member, not `->`.
error-index-type = { at } an array's index or size must be a whole number.
error-usize = { at } an index must be a `usize`. Add `as usize`.
error-not-array = { at } what stands before `[` is not an array.
error-not-function = { at } what stands before `(` is not a function. An operator may be missing, or a variable may have taken the function's name.
error-no-methods = { at } a value of type `{ $found }` has no methods or fields, so no `.` can follow it.
error-remainder = { at } `%` takes only whole numbers. Use `int` values, or `fmod`.
error-stream-arrows = { at } the arrows point the wrong way: `cin` takes `>>`, and `cout` takes `<<`.
error-operands = { at } `{ $mark }` cannot be used on values of these types.
error-types = { at } this value has the type `{ $found }`, where `{ $wanted }` is needed.
error-lossy = { at } a `{ $found }` may not fit the type `{ $wanted }`. Change the type, or cut the value with `({ $wanted })`.
error-large-integer = { at } this number is too large for an `int`. End it in `L`, to make it a `long`.
error-void-value = { at } this function is `void`, so it gives no value to use.
error-void-return = { at } a `void` function cannot return a value. Give it a result type, or return nothing.
error-no-return = { at } the function can end without a `return` that gives a value. Every way through it needs one.
error-last-semicolon = { at } the function's last value is thrown away. Remove the `;` after it.
error-no-result-type = { at } this function needs a result type before its name, such as `int` or `void`. Only a constructor has none.
error-main-type = { at } write `int main`, and end it with `return 0;`.
error-sized-array = { at } an array whose size is a variable cannot be initialised so. Fill it in a loop.
error-array-size = { at } this array needs a size between its `[ ]`.
error-case-declaration = { at } a `case` skips or starts with a declaration. Put the statements of each `case` in braces.
error-duplicate-case = { at } another `case` has the same value.
error-no-value-yet = { at } `{ $name }` may have no value yet when it is used. Give it one before this line.
error-no-effect = { at } a value is worked out here, and that does nothing with it. Assign it, or remove it.
error-unreachable = { at } this statement can never run: a `return`, a `break` or an endless loop comes before it.
error-unreported = { at } this can throw `{ $name }`. Catch it, or add `throws { $name }` to the method.
error-not-mutable = { at } `{ $name }` is changed, so declare it with `mut`, as in `let mut { $name }`.
error-moved = { at } `{ $name }` was moved before this line. Lend it with `&`, or clone it.
error-borrowed = { at } `{ $name }` is still borrowed here, and one of the two uses changes it.

## Warnings

bug-no-address = { at } `scanf` needs the address of the variable: write `&{ $value }`.
bug-needless-address = { at } `{ $value }` is the address of what is wanted here. Leave out the `&`.
bug-format = { at } `{ $format }` does not fit `{ $value }`, whose type is `{ $found }`. Use `{ $right }`, or change the type.
bug-not-a-string = { at } `%s` is for a string, and `{ $value }` is one character or a number. Use `%c` or `%d`.
bug-format-without-value = { at } the `{ $format }` has no argument to go with it.
bug-value-without-format = { at } there are more arguments than `%` marks in the format, so the last is left out.
bug-assigned-comparison = { at } the comparison is made first, and its 0 or 1 is assigned. Put the assignment in parentheses: `(c = getchar()) != EOF`.
bug-idle-comparison = { at } `==` only compares, so this changes nothing. To assign, write `=`.
bug-chained-comparison = { at } comparisons cannot be chained. Write `a < b && b < c`, not `a < b < c`.
bug-string-comparison = { at } this compares where two strings lie, not their text. Use `strcmp`.
bug-long-character = { at } single quotes hold one plain character, and these hold more. A newline is `'\n'`; a text takes double quotes.
bug-empty-body = { at } the `;` ends the `if` or the loop, so it does not control the lines below.
bug-local-address = { at } a local variable is gone once its function returns, so its address must not be returned.
bug-sizeof-parameter = { at } the parameter `{ $name }` is a pointer, so `sizeof` does not give the array's size. Pass the length too.
warning-format = { at } `{ $format }` is for the type `{ $wanted }`, and `{ $value }` has the type `{ $found }`.
warning-no-return = { at } the function can end without a `return` that gives a value. Every way through it needs one; `main` ends with `return 0;`.
warning-unused = { at } the value of `{ $name }` is never used. Use it, or remove it.
warning-indentation = { at } with no braces, this controls only one statement, though the next is indented as if it were inside.
warning-signedness = { at } a signed number is compared with an unsigned one, such as a length. Give them the same type.
warning-fall-through = { at } this `case` runs on into the next. End it with `break`.
warning-parentheses = { at } add parentheses, to say which operator comes first.
warning-other = { at } mend what the warning below points at.

## What a course's standard lacks

dialect-for = { at } { dialect } no declaration inside `for (…)`. Declare the variable at the start of the block.
dialect-declaration = { at } { dialect } no declaration after a statement. Move it to the start of its block.
dialect-array = { at } { dialect } no variable as an array's size. Use a number, or a `#define`.
dialect-comment = { at } { dialect } no `//` comments. Write `/* … */`.
dialect-lf = { at } { dialect } no `%lf` in `printf`. Write `%f`.
dialect-other = { at } { dialect } no code of this form. The error below says what it is.

## What exists only elsewhere

foreign-name = { at } `{ $name }` is not available here: only some compilers or consoles have it. Use `{ $use }`.
foreign-loop = { at } `{ $name }` is not standard, and only some compilers have it. Write it yourself, as a loop over the characters.
foreign-console = { at } `{ $name }` exists only on Windows or DOS, and is not needed here. Remove it.
foreign-header = { at } `{ $name }` exists only on Windows or DOS. Remove it, with what you use from it.
foreign-old-header = { at } `{ $name }` is from before standard C++. Leave out the `.h`, and add `using namespace std;`.
foreign-gets = { at } `gets` was removed from the language. Use `fgets(text, sizeof text, stdin)`, or in C++ `getline`.
foreign-cpp = { at } this is C++, but the file is compiled as C. End its name in `.cpp` if the exercise allows C++; else use `stdio.h`, `printf` and `scanf`.
foreign-window = { at } this needs a window, and the judge has no screen. Use the console: `Scanner` and `System.out.println` in Java, `input` and `print` in Python.
foreign-module = { at } that module exists only on Windows. Use `input` and `print`.
foreign-browser = { at } `{ $name }` exists only in a browser. Read with `require("fs").readFileSync(0, "utf8")`, and print with `console.log`.

## Crashes

crash-unbound = { at } `{ $name }` is assigned in this function, so it is local, and here it has no value yet. Set it first, or declare it `global`.
crash-text-plus-number = { at } `+` cannot join a text and a value of another type. Convert one of them, with `int(…)` or `str(…)`; `input()` always gives text.
crash-text-as-number = { at } a text is used as a number. Convert it with `int(…)` or `float(…)`; `input()` always gives text.
crash-float-as-integer = { at } a whole number is needed here. `/` always gives a float, and `//` does not.
crash-none = { at } a value is `None`. A function with no `return` gives that, and so do methods such as `sort` and `append`.
crash-string-changed = { at } a string cannot be changed. Build a new one, or use a list.
crash-unpack = { at } there are not as many values as names to the left of `=`.
crash-whole-line = { at } `input()` gives a whole line, and this one holds several values. Part them with `.split()`.
crash-key = { at } the key { $key } is not there. Test for it with `in` first.
crash-changed-in-loop = { at } a collection is changed while a loop goes through it. Loop over a copy.
crash-format = { at } a `%` in the format does not fit its value: `%d` is for whole numbers, and `%f` for the others.
crash-scanner-closed = { at } this Scanner was closed earlier. Close it only at the very end.
crash-empty-line = { at } an empty line is read as a number. After `nextInt`, `nextLine` gives only the rest of that line.

## What running it again showed

advice-missing-file = { at } your program opens `{ $path }`, which is not in the folder where it runs. Only the exercise's own files are there, and none that you hand in. Read from stdin, unless the statement names a file.
advice-reopens-stdin = { at } `freopen` replaces the input with the file { $path }, which is not there, so nothing can be read. Remove that call.
advice-reopens-stdout = { at } `freopen` sends your output to the file { $path }, where the judge does not look. Remove that call.
advice-flushes-input = { at } `{ $call }` discards the rest of the line only on Windows. Here the next read still finds it. Skip it yourself: `while ((c = getchar()) != '\n' && c != EOF);`, or `" %c"` in `scanf`.
advice-bad-access = { at } this line uses memory that is not its own ({ $cause }). { crash-kind }
advice-unset = { at } `{ $name }` is read before it has a value, so the result is a matter of chance. Give it one where it is declared, in line { $declared }.
advice-unset-input = { at } `{ $name }` has no value: the read in line { $read } did not set it. Check that the read matches the input, and that the input has not ended.
advice-unset-part = { at } `{ $name }` is used before it has a value, so the result is a matter of chance. Give it one first.
advice-unset-element = { at } `{ $name }` is read, but nothing was ever stored there. Check the range of the index, and which elements were filled.
advice-unterminated = { at } `{ $name }` is read past the last character that was stored in it. Check that a `'\0'` follows that character, and that the reading stops there.
advice-recursion-limit = { at } the recursion does end, but it goes deeper than Python's own limit. Raise that with `sys.setrecursionlimit`, or use a loop.
