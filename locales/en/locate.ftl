## `judge locate`

locate-place = { $file }, line { $line }
locate-look-at = { $kind ->
    [print-text] Compare the text that this line prints with the expected output, letter by letter.
    [print-spacing] Look at the spaces and line ends that this line prints.
    [print-format] Look at how this line formats a value: its width, its decimals or its type.
    [print-added] Something more should be printed near this line.
    [print-removed] This line prints something that is not asked for.
    [reading] Look at how this line reads the input.
    [comparison] Look at the comparison on this line.
    [condition] Look at the condition on this line: when should it hold?
    [operator] Look at the operators on this line.
    [off-by-one] A value on this line is off by one.
    [constant] Look at the constants on this line.
    [variable] Check that this line uses the values that you mean.
    [function] Check that this line calls the function that you mean.
    [swap] Look at the order of things on this line.
    [initialiser] A variable here does not start with the right value.
    [address] Check whether this line needs a value or its address.
    [break] Check where the program should go on after this line.
    [type] Look at the types of the values on this line.
    [size] Check that there is room here for all that must be stored.
    [braces] Check which statements belong to the block here.
    [semicolon] Look at the semicolons on this line.
    [return] Look at what is returned here.
    [statement-removed] Check whether this line should be here.
    [statement-added] A step is missing near this line.
    [statement-moved] Check whether this line is in the right place.
    [declaration] Look at what is declared, included or imported here.
    [dialect] The course's compiler flags ask for a change here.
   *[syntax] Look at the spelling and punctuation of this line.
}
locate-kind = { $kind ->
    [print-text] the text of a print
    [print-spacing] the spacing of a print
    [print-format] the format of a print
    [print-added] a missing print
    [print-removed] a print too many
    [reading] how input is read
    [comparison] a comparison
    [condition] a condition
    [operator] an operator
    [off-by-one] off by one
    [constant] a constant
    [variable] a wrong variable
    [function] a wrong function
    [swap] two things swapped
    [initialiser] a first value
    [address] a value for an address, or the reverse
    [break] a break or continue
    [type] a type or a cast
    [size] an array's size
    [braces] the extent of a block
    [semicolon] a stray semicolon
    [return] what is returned
    [statement-removed] a statement too many
    [statement-added] a missing statement
    [statement-moved] a misplaced statement
    [declaration] a declaration
    [dialect] the course's flags
   *[syntax] a slip of syntax
}
locate-passes-without-flags = Without the course's flags ({ $flags }), this program builds and passes every case.
locate-builds-without-flags = Without the course's flags ({ $flags }), this program builds, but does not pass every case.
locate-progress = edits tried:
locate-found = { $count ->
    [one] A change to one line makes every case pass.
   *[other] Changes to { $count } lines make every case pass.
}
locate-already-passes = Every case passes, so there is nothing to locate.
locate-no-fix = No small edit makes every case pass, so no line is named. Start from the first failure above.
locate-out-of-time = No fix was found in { $time }, so no line is named. A longer `--time` tries more edits.
locate-not-searchable = No line is named: the search needs source files in C, C++, Java or Python.
locate-off = This course has turned `judge locate` off for { $exercise }. Use `judge check`.
locate-suggestion = To search for the line at fault:
