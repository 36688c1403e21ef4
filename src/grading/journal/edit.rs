//! A marker's change to a copy of a student's file.

use serde::{Deserialize, Serialize};
use similar::{DiffTag, TextDiff};
use std::time::Duration;

/// After this a coarser difference is taken, which makes the same text.
const DIFF_TIME: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub file: String,
    /// From 1, in the file as it was handed in.
    pub line: usize,
    /// Whole lines, with their ends. Empty where `after` goes in before `line`.
    pub before: String,
    pub after: String,
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

impl Edit {
    /// A browser changes every line's end, which is no edit.
    pub fn between(file: &str, old: &str, new: &str) -> Vec<Self> {
        let [old_unix, new_unix] = [old, new].map(|text| text.replace("\r\n", "\n"));
        let (old_lines, new_lines) = (lines(&old_unix), lines(&new_unix));
        let diff = TextDiff::configure()
            .timeout(DIFF_TIME)
            .diff_slices(&old_lines, &new_lines);
        let (as_handed_in, mut edits, mut at) = (lines(old), Vec::new(), 0);
        for change in diff.ops() {
            let end = at + change.old_range().len();
            edits.extend((change.tag() != DiffTag::Equal).then(|| Self {
                file: file.into(),
                line: at + 1,
                before: as_handed_in[at..end].concat(),
                after: new_lines[change.new_range()].concat(),
            }));
            at = end;
        }
        edits
    }

    /// The file's text with those of the edits that are its own. `None` if they are for another text.
    pub fn apply(edits: &[Self], file: &str, text: &str) -> Option<String> {
        let (all, mut edited, mut copied) = (lines(text), String::new(), 0);
        for edit in edits.iter().filter(|edit| edit.file == file) {
            let start = edit.line.checked_sub(1)?;
            edited.extend(all.get(copied..start)?.iter().copied());
            copied = start + lines(&edit.before).len();
            if all.get(start..copied)?.concat() != edit.before {
                return None;
            }
            edited += &edit.after;
        }
        Some(edited + &all[copied..].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_edits_between_two_texts_make_the_second(
            old in "([ab]|\n|\r\n){0,20}", new in "[ab\n]{0,20}",
        ) {
            let edited = Edit::apply(&Edit::between("f", &old, &new), "f", &old).unwrap();
            prop_assert_eq!(edited.replace("\r\n", "\n"), new);
        }
    }

    #[test]
    fn edits_fit_no_other_text() {
        let edits = Edit::between("f", "a\nb\n", "a\nc\n");
        assert_eq!(Edit::apply(&edits, "f", "a\nx\n"), None);
        assert_eq!(Edit::apply(&edits, "f", ""), None);
    }
}
