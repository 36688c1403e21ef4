//! Prints a starting board for Life, made from the random choices on standard input.
//!
//! The cells fall in one square patch, so that they are close enough to affect each other.

use std::collections::BTreeSet;
use std::io;

const SIZE: usize = 45;

/// Picks one of `count` things by the next choice; the first, once the choices run out.
fn pick(count: usize) -> usize {
    let line = io::stdin().lines().next().and_then(Result::ok);
    let choice: f64 = line
        .and_then(|text| text.trim().parse().ok())
        .unwrap_or(0.0);
    ((choice * count as f64) as usize).min(count - 1)
}

/// Where a patch starts, in rows or in columns: in the middle, or against either edge.
fn patch_start(side: usize) -> usize {
    [(SIZE - side) / 2, 0, SIZE - side][pick(3)]
}

pub fn main() {
    let side = [3, 4, 5, 7, 10, SIZE][pick(6)];
    let (top, left) = (patch_start(side), patch_start(side));
    let mut cells = BTreeSet::new();
    while pick(16) > 0 {
        cells.insert((top + pick(side), left + pick(side)));
    }
    println!("{}", cells.len());
    for (row, column) in cells {
        println!("{row} {column}");
    }
}
