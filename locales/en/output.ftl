## Output

line-differs = line { $line }: expected `{ $expected }`, got `{ $got }`
line-missing = line { $line }: expected `{ $expected }`, but the output ended
line-extra = line { $line }: expected the end of the output, got `{ $got }`
word-missing = expected `{ $expected }`, but the output ended
word-absent = the output lacks `{ $expected }`
word-unwanted = the output has a `{ $got }` too many
number-differs = number { $place }: expected { $expected }, got { $got }
number-missing = number { $place }: expected { $expected }, but the output ended
number-extra = number { $place }: expected no more numbers, got { $got }
pattern-absent = nothing in the output matches `{ $expected }`
pattern-ending = the output does not end with `{ $expected }`
value-not-integer = expected only whole numbers, got `{ $got }`
value-count = expected { $expected } values, got { $got }
value-impossible = { $got } can never come out of a right program
values-off-law = { $expected }% of the values should be { $value } or less, and { $got }% of yours are. Chance explains a gap of { $allowed } percentage points at most.
file-unwritten = This exercise requires your program to write the file { $file }, and it did not.
file-irregular = This exercise requires { $file } to be a plain file, and yours is a link, a folder or a special file.
file-differs = The file { $file } does not hold what was expected.
stderr-not-empty = This exercise requires that nothing is printed on stderr, and your program printed `{ $got }`.
stderr-empty = This exercise requires a message on stderr, and your program printed none.
stderr-differs = This exercise requires `{ $expected }` on stderr, and your program printed `{ $got }`.
checker-rejects = The exercise's checker does not accept this output.
checker-says = { $words }
