//! Life, under the reading in which a live cell with no neighbours dies.
//!
//! Only cells beside a live one can then be alive next, so a set of live cells is enough.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::io::{self, BufRead, IsTerminal, Write};
use std::ops::Range;

const BOARD: Range<i32> = 0..45;

type Cells = BTreeSet<(i32, i32)>;

fn step(live: &Cells) -> Cells {
    let mut neighbours = BTreeMap::new();
    for &(row, column) in live {
        for r in row - 1..=row + 1 {
            for c in column - 1..=column + 1 {
                if (r, c) != (row, column) && BOARD.contains(&r) && BOARD.contains(&c) {
                    *neighbours.entry((r, c)).or_insert(0) += 1;
                }
            }
        }
    }
    neighbours.retain(|cell, count| *count == 3 || (*count < 5 && live.contains(cell)));
    neighbours.into_keys().collect()
}

/// The steps that are shown, each with its number.
fn history(mut live: Cells) -> Vec<(u32, Cells)> {
    let mut shown = Vec::new();
    for number in 1..=45 {
        live = step(&live);
        if matches!(number, 2 | 3 | 4 | 6 | 8 | 10 | 20 | 30 | 45) {
            shown.push((number, live.clone()));
        }
    }
    shown
}

/// Reads lines until the count and that many pairs have come.
fn read_cells(input: impl BufRead) -> Result<Cells, Box<dyn Error>> {
    let mut numbers: Vec<i32> = Vec::new();
    for line in input.lines() {
        for word in line?.split_whitespace() {
            let largest = if numbers.is_empty() { 45 * 45 } else { 44 };
            let number = word.parse().ok().filter(|n| (0..=largest).contains(n));
            numbers.push(number.ok_or(format!("{word:?} is not from 0 to {largest}"))?);
        }
        match numbers.split_first() {
            Some((&count, pairs)) if pairs.len() == 2 * count as usize => {
                return Ok(pairs.chunks(2).map(|pair| (pair[0], pair[1])).collect());
            }
            _ => continue,
        }
    }
    Err("expected a count, then exactly that many ROW COLUMN pairs".into())
}

fn starting_cells(argument: Option<&str>) -> Result<Cells, Box<dyn Error>> {
    match argument {
        Some("riga") => Ok((19..26).map(|c| (22, c)).collect()),
        Some("colonna") => Ok((19..26).map(|r| (r, 22)).collect()),
        Some("blocco") => Ok([(22, 22), (22, 23), (23, 22), (23, 23)].into()),
        Some(other) => Err(format!("{other:?} is not riga, colonna or blocco").into()),
        None => {
            if io::stderr().is_terminal() {
                eprintln!("Type how many cells are alive, then ROW COLUMN (0 to 44) for each:");
            }
            read_cells(io::stdin().lock())
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let argument = std::env::args_os().nth(1);
    let argument = argument.as_ref().map(|word| word.to_string_lossy());
    for (number, live) in history(starting_cells(argument.as_deref())?) {
        writeln!(io::stdout(), "Passo {number}")?;
        for row in BOARD {
            let symbol = |c| if live.contains(&(row, c)) { '*' } else { ' ' };
            writeln!(io::stdout(), "{}", BOARD.map(symbol).collect::<String>())?;
        }
    }
    Ok(())
}

pub fn main() {
    if let Err(error) = run() {
        eprintln!("life: {error}");
        std::process::exit(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bars_settle_at_twenty_cells_and_the_block_stays() {
        let bar = [16, 30, 20, 18, 20, 20, 20, 20, 20];
        for (name, expected) in [("riga", bar), ("colonna", bar), ("blocco", [4; 9])] {
            let shown = history(starting_cells(Some(name)).unwrap());
            let counts: Vec<usize> = shown.iter().map(|(_, live)| live.len()).collect();
            assert_eq!(counts, expected, "{name}");
        }
    }

    #[test]
    fn a_cell_with_no_neighbours_dies() {
        let live = read_cells("3\n9 9\n0 0\n0 1\n".as_bytes()).unwrap();
        assert_eq!(step(&live), [(0, 0), (0, 1)].into());
    }

    #[test]
    fn bad_input_is_an_error() {
        for text in ["", "many", "-1", "2 0 0", "1 0 45", "1 0 0 0"] {
            assert!(read_cells(text.as_bytes()).is_err(), "{text:?}");
        }
    }
}
