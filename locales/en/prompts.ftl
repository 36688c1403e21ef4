prompts-ignored = taken for prompts, and not compared: { $lines }
hold-dropped-lines = The program passes only because lines that it prints after its answers, such as `{ $line }`, were taken for prompts. They may be second answers. Read it, and set the exercise's points with `judge mark`.
hold-dropped-lines-hidden = The program passes hidden cases only because lines that it prints after its answers were taken for prompts. They may be second answers. Read it, and set the exercise's points with `judge mark`.
