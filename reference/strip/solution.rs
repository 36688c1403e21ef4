//! The strip: does a line of zeros split a matrix so that the sum of the numbers on its
//! left equals the product of those on its right?

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Write};
use std::process::ExitCode;

/// The column of each row's zero, or `None` if the zeros do not form a strip.
fn find_strip(matrix: &[Vec<i64>]) -> Option<Vec<usize>> {
    let mut strip: Vec<usize> = Vec::new();
    for row in matrix {
        let column = row.iter().position(|&number| number == 0)?;
        let on_the_edge = column == 0 || column == row.len() - 1;
        let jumps = strip.last().is_some_and(|above| above.abs_diff(column) > 1);
        if on_the_edge || jumps {
            return None;
        }
        strip.push(column);
    }
    Some(strip)
}

fn is_balanced(matrix: &[Vec<i64>]) -> bool {
    let Some(strip) = find_strip(matrix) else {
        return false;
    };
    // No matrix that fits in memory has a sum too large for 128 bits.
    let mut sum: i128 = 0;
    let mut product: i128 = 1;
    for (row, column) in matrix.iter().zip(strip) {
        for &number in &row[..column] {
            sum += i128::from(number);
        }
        for &number in &row[column + 1..] {
            match product.checked_mul(i128::from(number)) {
                Some(next) => product = next,
                // No factor is zero, so the product can never shrink back to the sum.
                None => return false,
            }
        }
    }
    sum == product
}

/// Hands out the words of the input, reading a line only when it needs one.
struct Words<R> {
    input: R,
    pending: VecDeque<String>,
}

impl<R: BufRead> Words<R> {
    fn new(input: R) -> Self {
        let pending = VecDeque::new();
        Words { input, pending }
    }

    fn next_word(&mut self) -> Result<Option<String>, String> {
        while self.pending.is_empty() {
            let mut line = String::new();
            match self.input.read_line(&mut line) {
                Ok(0) => return Ok(None),
                Ok(_) => {
                    // Some editors start a file with this invisible mark.
                    let line = line.trim_start_matches('\u{feff}');
                    self.pending = line.split_whitespace().map(String::from).collect();
                }
                Err(error) => return Err(format!("cannot read the input: {error}")),
            }
        }
        Ok(self.pending.pop_front())
    }

    /// The next number. `place` says what it is, for the error message.
    fn number(&mut self, place: &str) -> Result<i64, String> {
        let Some(word) = self.next_word()? else {
            return Err(format!("the input ends before {place}"));
        };
        word.parse()
            .map_err(|_| format!("{place} must be an integer of 64 bits, not {word:?}"))
    }
}

/// Speaks to a person at a terminal, and stays silent in a script.
fn tell(text: &str) {
    if io::stderr().is_terminal() {
        eprint!("{text}");
    }
}

fn read_matrix(words: &mut Words<impl BufRead>) -> Result<Vec<Vec<i64>>, String> {
    let rows = words.number("the number of rows")?;
    let columns = words.number("the number of columns")?;
    if rows < 1 || columns < 1 {
        return Err(format!("a matrix cannot be {rows} by {columns}"));
    }
    let mut matrix = Vec::new();
    for i in 1..=rows {
        let mut row = Vec::new();
        for j in 1..=columns {
            row.push(words.number(&format!("row {i}, column {j}"))?);
        }
        if row.iter().filter(|&&number| number == 0).count() > 1 {
            return Err(format!("row {i} has more than one zero"));
        }
        matrix.push(row);
    }
    Ok(matrix)
}

/// Reads a matrix and answers. A person who is `typing` need not end the input.
fn solve(input: impl BufRead, typing: bool) -> Result<bool, String> {
    let mut words = Words::new(input);
    let matrix = read_matrix(&mut words)?;
    let extra = if typing {
        words.pending.pop_front()
    } else {
        words.next_word()?
    };
    match extra {
        Some(word) => Err(format!("{word:?} comes after the end of the matrix")),
        None => Ok(is_balanced(&matrix)),
    }
}

fn run() -> Result<(), String> {
    tell("Type the number of rows and of columns, then the matrix, a row a line:\n");
    let answer = solve(io::stdin().lock(), io::stdin().is_terminal())?;
    writeln!(io::stdout(), "{answer}").map_err(|error| format!("cannot print: {error}"))
}

pub fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(input: &str) -> bool {
        solve(input.as_bytes(), false).unwrap()
    }

    #[test]
    fn the_example_of_the_sheet_gives_72_and_72() {
        let sheet = "4 6\n9 7 1 8 0 1\n3 9 5 0 3 1\n6 6 0 2 1 2\n7 9 2 0 3 2\n";
        assert!(answer(sheet));
        assert!(!answer(&sheet.replace("9 7", "9 8")));
        // Each side alone, against a plain 72 on the other.
        let left = "4 6\n9 7 1 8 0 72\n3 9 5 0 1 1\n6 6 0 1 1 1\n7 9 2 0 1 1\n";
        let right = "4 6\n61 1 1 1 0 1\n1 1 1 0 3 1\n1 1 0 2 1 2\n1 1 1 0 3 2\n";
        assert!(answer(left) && answer(right));
    }

    #[test]
    fn one_row_three_columns_and_negative_numbers() {
        assert!(answer("1 3\n5 0 5\n"));
        assert!(!answer("1 3\n-5 0 5\n"));
        assert!(answer("2 3\n-2 0 3\n-4 0 -2\n"));
        assert!(answer("2 3\n2 0 -3\n4 0 -2\n"));
    }

    #[test]
    fn zeros_that_form_no_strip_give_false() {
        for input in [
            "1 1\n0\n",
            "1 3\n2 -1 0\n",
            "2 3\n6 0 2\n0 1 3\n",
            "2 3\n2 0 2\n1 -1 1\n",
            "2 5\n1 0 1 2 1\n1 1 1 0 2\n",
            "2 5\n1 1 1 0 2\n1 0 1 2 1\n",
        ] {
            assert!(!answer(input), "{input}");
        }
    }

    #[test]
    fn nothing_wraps_around() {
        assert!(!answer("1 4\n1 0 641 6700417\n"), "2^32 + 1");
        assert!(!answer("1 5\n-1 0 65535 42009217 6700417\n"), "2^64 - 1");
        let big = 1_i64 << 62;
        assert!(!answer(&format!("1 6\n1 -1 0 {big} {big} 16\n")), "2^128");
        assert!(answer(&format!("1 7\n{big} {big} {big} {big} 0 {big} 4\n")));
    }

    #[test]
    fn reads_text_from_any_editor() {
        assert!(answer("\u{feff}1 3\r\n\r\n5\t0  5"));
    }

    #[test]
    fn malformed_input_names_its_cause() {
        for (input, cause) in [
            ("", "the input ends before the number of rows"),
            ("0 3", "a matrix cannot be 0 by 3"),
            ("1 -3", "a matrix cannot be 1 by -3"),
            ("999999999999 3 1 0 1", "ends before row 2, column 1"),
            ("1 3 1 0 x", "row 1, column 3 must be an integer"),
            ("2 3 1 1 1 1 0 0", "row 2 has more than one zero"),
            ("1 3\n1 0 1\n7", "\"7\" comes after the end"),
        ] {
            let message = solve(input.as_bytes(), false).unwrap_err();
            assert!(message.contains(cause), "{message}");
        }
    }
}
