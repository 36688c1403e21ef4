//! Life: cells on a 45 x 45 board live and die by how many live neighbours they have.
//!
//! This program follows the reading in which a live cell with no neighbours stays alive.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Write};
use std::process::ExitCode;

const SIZE: usize = 45;
const SHOWN_STEPS: [usize; 9] = [2, 3, 4, 6, 8, 10, 20, 30, 45];

const USAGE: &str = "\
Type the number of live cells, then ROW COLUMN for each, from 0 to 44.
Or give one of the sheet's boards as the argument: riga, colonna or blocco.";

/// `board[row][column]` is true where the cell is alive.
type Board = [[bool; SIZE]; SIZE];

const EMPTY: Board = [[false; SIZE]; SIZE];

fn live_neighbours(board: &Board, row: usize, column: usize) -> usize {
    // The square around the cell, cut short where the board ends.
    let around = |middle: usize| middle.saturating_sub(1)..=(middle + 1).min(SIZE - 1);
    let mut count = 0;
    for r in around(row) {
        for c in around(column) {
            if board[r][c] && (r, c) != (row, column) {
                count += 1;
            }
        }
    }
    count
}

/// Fills a second board, so that every cell is decided from the same old one.
fn step(board: &Board) -> Board {
    let mut next = EMPTY;
    for row in 0..SIZE {
        for column in 0..SIZE {
            next[row][column] = match live_neighbours(board, row, column) {
                3 => true,
                0 | 1 | 2 | 4 => board[row][column],
                _ => false,
            };
        }
    }
    next
}

/// Runs every step and returns the text of those that are shown.
fn simulate(mut board: Board) -> String {
    let mut text = String::new();
    for number in 1..=SIZE {
        board = step(&board);
        if SHOWN_STEPS.contains(&number) {
            text += &format!("Passo {number}\n");
            for row in board {
                text.extend(row.map(|alive| if alive { '*' } else { ' ' }));
                text.push('\n');
            }
        }
    }
    text
}

fn named_board(name: &str) -> Result<Board, String> {
    let cells: Vec<(usize, usize)> = match name {
        "riga" => (19..=25).map(|column| (22, column)).collect(),
        "colonna" => (19..=25).map(|row| (row, 22)).collect(),
        "blocco" => vec![(22, 22), (22, 23), (23, 22), (23, 23)],
        _ => return Err(format!("{name:?} is not riga, colonna or blocco")),
    };
    let mut board = EMPTY;
    for (row, column) in cells {
        board[row][column] = true;
    }
    Ok(board)
}

/// Shows a text to a person at a terminal, and to nobody else.
fn tell(text: &str) {
    if io::stderr().is_terminal() {
        eprint!("{text}");
    }
}

/// Hands out the words of the input, and reads a line only when it has none left.
struct Reader<R> {
    input: R,
    words: VecDeque<String>,
}

impl<R: BufRead> Reader<R> {
    /// The next number, which must be from 0 to `largest`. Messages call it `what`.
    fn number(&mut self, what: &str, largest: usize) -> Result<usize, String> {
        loop {
            if let Some(word) = self.words.pop_front() {
                return match word.parse() {
                    Ok(number) if number <= largest => Ok(number),
                    _ => Err(format!("{what} must be from 0 to {largest}, not {word:?}")),
                };
            }
            tell(&format!("Type {what}: "));
            let mut line = String::new();
            match self.input.read_line(&mut line) {
                Ok(0) => return Err(format!("the input ends before {what}")),
                Ok(_) => self.words.extend(line.split_whitespace().map(String::from)),
                Err(error) => return Err(format!("cannot read {what}: {error}")),
            }
        }
    }
}

fn read_board(input: impl BufRead) -> Result<Board, String> {
    let words = VecDeque::new();
    let mut reader = Reader { input, words };
    let mut board = EMPTY;
    let count = reader.number("the number of live cells", SIZE * SIZE)?;
    for cell in 1..=count {
        let row = reader.number(&format!("the row of cell {cell}"), SIZE - 1)?;
        let column = reader.number(&format!("the column of cell {cell}"), SIZE - 1)?;
        board[row][column] = true;
    }
    match reader.words.front() {
        Some(word) => Err(format!("{word:?} comes after the last cell")),
        None => Ok(board),
    }
}

fn run() -> Result<(), String> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let board = match arguments.as_slice() {
        [] => {
            tell(&format!("{USAGE}\n"));
            read_board(io::stdin().lock())?
        }
        [name] => named_board(&name.to_string_lossy())?,
        _ => return Err("give at most one argument: riga, colonna or blocco".into()),
    };
    io::stdout()
        .write_all(simulate(board).as_bytes())
        .map_err(|error| format!("cannot print: {error}"))
}

pub fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("life: {message}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Board {
        read_board(text.as_bytes()).unwrap()
    }

    /// The asterisks in each picture printed for one of the sheet's boards.
    fn populations(name: &str) -> Vec<usize> {
        let text = simulate(named_board(name).unwrap());
        let pictures = text.split("Passo").skip(1);
        pictures.map(|text| text.matches('*').count()).collect()
    }

    #[test]
    fn both_bars_grow_to_510_cells() {
        let expected = [16, 30, 20, 24, 42, 48, 134, 260, 510];
        assert_eq!(populations("riga"), expected);
        assert_eq!(populations("colonna"), expected);
    }

    #[test]
    fn the_block_always_has_four_cells() {
        assert_eq!(populations("blocco"), [4; 9]);
    }

    #[test]
    fn the_named_boards_are_the_sheets() {
        let row = read("7 22 19 22 20 22 21 22 22 22 23 22 24 22 25");
        let column = read("7 19 22 20 22 21 22 22 22 23 22 24 22 25 22");
        let block = read("4\n22 22\n22 23\n23 22\n23 23\n");
        assert_eq!(named_board("riga"), Ok(row));
        assert_eq!(named_board("colonna"), Ok(column));
        assert_eq!(named_board("blocco"), Ok(block));
        assert!(named_board("aliante").is_err());
    }

    #[test]
    fn nine_steps_are_shown_as_45_rows_of_45_cells() {
        let text = simulate(read("1 1 2"));
        let lines: Vec<&str> = text.lines().collect();
        assert_eq!(lines.len(), 9 * 46);
        for (picture, number) in lines.chunks(46).zip([2, 3, 4, 6, 8, 10, 20, 30, 45]) {
            assert_eq!(picture[0], format!("Passo {number}"));
            assert_eq!(picture[2].trim_end(), "  *");
            assert!(picture[1..].iter().all(|row| row.len() == 45));
        }
    }

    #[test]
    fn every_number_of_neighbours_has_its_rule() {
        let ring = ["0 0", "0 1", "0 2", "1 0", "1 2", "2 0", "2 1", "2 2"];
        for count in 0..=8 {
            let mut board = read(&format!("{count} {}", ring[..count].join(" ")));
            assert_eq!(step(&board)[1][1], count == 3, "dead with {count}");
            board[1][1] = true;
            assert_eq!(step(&board)[1][1], count <= 4, "alive with {count}");
        }
    }

    #[test]
    fn the_board_does_not_wrap_around() {
        let corners = read("3 0 44 44 0 44 44");
        assert_eq!(live_neighbours(&corners, 0, 0), 0);
        assert_eq!(live_neighbours(&[[true; SIZE]; SIZE], 44, 44), 3);
    }

    #[test]
    fn malformed_input_is_refused() {
        for text in ["", "x", "-1", "2026", "1 3", "1 45 0", "1 0 45", "1 2 3 4"] {
            assert!(read_board(text.as_bytes()).is_err(), "{text:?}");
        }
        assert!(read_board(&b"\xff\n"[..]).is_err());
    }
}
