//! An upload's text files, highlighted once for the student's page and the instructor's.

use crate::grading::{FileRole, ShownFile};
use crate::report::listing;

/// What is shown of each exercise's sources. They are whole in the `sources` folder.
const MOST_LINES: usize = 5_000;

pub struct Listing {
    pub path: String,
    pub role: FileRole,
    pub is_program: bool,
    /// As HTML.
    pub lines: Vec<String>,
    pub left_out: usize,
}

pub fn listings(files: &[ShownFile]) -> Vec<Listing> {
    let mut room = MOST_LINES;
    let listing = |file: &ShownFile| {
        let kept: usize = file
            .text
            .split_inclusive('\n')
            .take(room)
            .map(str::len)
            .sum();
        let lines = listing::lines(&file.path, &file.text[..kept]);
        room -= lines.len();
        Listing {
            path: file.path.clone(),
            role: file.role,
            is_program: file.is_program,
            lines,
            left_out: file.text[kept..].lines().count(),
        }
    };
    files.iter().map(listing).collect()
}
