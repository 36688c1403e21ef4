//! The student's files after some edits, and the lines in which they then differ.

use super::subject::{EditableFile, Subject};
use crate::language::edited;
use crate::language::fixes::Patch;
use crate::model::{Fix, FixKind, LineEdit, Slip};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct FilePatch {
    /// A position in the subject's files.
    pub file: usize,
    pub patch: Patch,
}

#[derive(Clone)]
struct Change {
    slip: Slip,
    /// As it left them.
    texts: Arc<Vec<String>>,
}

#[derive(Clone)]
pub struct Draft {
    pub texts: Arc<Vec<String>>,
    changes: Vec<Change>,
    /// How many of the first changes were made for the compiler.
    mends: usize,
}

/// A slip, with the lines of the handed-in files that mending it changes.
pub struct MendedSlip {
    pub slip: Slip,
    pub lines: Vec<LineEdit>,
    pub is_for_compiler: bool,
}

pub fn is_same_line(one: &LineEdit, other: &LineEdit) -> bool {
    (&one.file, one.line) == (&other.file, other.line)
}

impl Draft {
    pub fn of(subject: &Subject<'_>) -> Self {
        Self {
            texts: Arc::new(subject.files.iter().map(|it| it.text.clone()).collect()),
            changes: Vec::new(),
            mends: 0,
        }
    }

    pub fn with(&self, FilePatch { file, patch }: &FilePatch) -> Self {
        let mut draft = self.clone();
        Arc::make_mut(&mut draft.texts)[*file] = edited(&self.texts[*file], patch.edits.clone());
        draft.changes.push(Change {
            slip: Slip {
                kind: patch.kind,
                change: patch.change.clone(),
            },
            texts: Arc::clone(&draft.texts),
        });
        draft
    }

    pub fn mended_with(&self, patch: &FilePatch) -> Self {
        Self {
            mends: self.mends + 1,
            ..self.with(patch)
        }
    }

    pub fn is_untouched(&self) -> bool {
        self.changes.is_empty()
    }

    /// Without those for the compiler.
    pub fn edit_count(&self) -> usize {
        self.changes.len() - self.mends
    }

    pub fn slips(&self, subject: &Subject<'_>) -> Vec<MendedSlip> {
        let mut earlier: Vec<LineEdit> = Vec::new();
        let mended = |(at, change): (usize, &Change)| {
            let all = line_edits(subject, &change.texts, change.slip.kind);
            let is_new = |edit: &&LineEdit| {
                !earlier
                    .iter()
                    .any(|it| is_same_line(it, edit) && it.after == edit.after)
            };
            let lines = all.iter().filter(is_new).cloned().collect();
            earlier = all;
            MendedSlip {
                slip: change.slip.clone(),
                lines,
                is_for_compiler: at < self.mends,
            }
        };
        self.changes.iter().enumerate().map(mended).collect()
    }

    /// Its changes as a fix, but for the lines in `undone`.
    pub fn fix(&self, subject: &Subject<'_>, undone: &[LineEdit]) -> Fix {
        let mut slips = self.slips(subject);
        let mut edits = line_edits(subject, &self.texts, FixKind::Syntax);
        edits.retain(|edit| !undone.iter().any(|it| is_same_line(it, edit)));
        let changes =
            |slip: &MendedSlip, edit: &LineEdit| slip.lines.iter().any(|it| is_same_line(it, edit));
        slips.retain(|slip| edits.iter().any(|edit| changes(slip, edit)));
        for edit in &mut edits {
            edit.kind = slips
                .iter()
                .find(|slip| changes(slip, edit))
                .map_or(edit.kind, |it| it.slip.kind);
            // One patch may reword some prints and remove others.
            if edit.after.is_empty()
                && matches!(edit.kind, FixKind::PrintText | FixKind::PrintSpacing)
            {
                edit.kind = FixKind::PrintRemoved;
            }
        }
        Fix {
            edits,
            slips: slips.into_iter().map(|it| it.slip).collect(),
            cases_gained: subject.failing.len(),
        }
    }
}

/// The texts as a student would have them after making the fix.
pub fn fixed_texts(subject: &Subject<'_>, fix: &Fix) -> Option<Vec<String>> {
    subject
        .files
        .iter()
        .map(|file| fix.applied_to(&file.path, &file.text))
        .collect()
}

fn line_edits(subject: &Subject<'_>, texts: &[String], kind: FixKind) -> Vec<LineEdit> {
    let changed = subject
        .files
        .iter()
        .zip(texts)
        .filter(|(file, text)| file.text != **text);
    changed
        .flat_map(|(file, text)| edits_of_file(file, text, kind))
        .collect()
}

/// For each new line, the old one whose place it takes. Lines pair up from both ends, and what is
/// over lies where that keeps the pairs most alike.
fn pairing(old: &[&str], new: &[&str]) -> Vec<usize> {
    let pairs = old.len().min(new.len());
    let with_split = |split: usize| {
        let place = |at: usize| match at {
            _ if at < split => at,
            _ if new.len() - at <= pairs - split => old.len() - (new.len() - at),
            _ => split.saturating_sub(1),
        };
        Vec::from_iter((0..new.len()).map(place))
    };
    let distance = |split: usize| -> usize {
        let first = old.iter().zip(new).take(split);
        let last = old.iter().rev().zip(new.iter().rev()).take(pairs - split);
        first
            .chain(last)
            .map(|(a, b)| strsim::levenshtein(a.trim(), b.trim()))
            .sum()
    };
    let is_short = pairs <= 8 && old.iter().all(|line| line.len() < 300);
    let best = (0..=pairs)
        .rev()
        .filter(|_| is_short)
        .min_by_key(|&split| distance(split));
    with_split(best.unwrap_or(pairs))
}

fn edits_of_file(file: &EditableFile, text: &str, kind: FixKind) -> Vec<LineEdit> {
    let (old, new) = (
        Vec::from_iter(file.text.lines()),
        Vec::from_iter(text.lines()),
    );
    // For each old line, those that take its place.
    let mut places = vec![Vec::new(); old.len().max(1)];
    for operation in capture_diff_slices(Algorithm::Patience, &old, &new) {
        let (tag, from, to) = operation.as_tag_tuple();
        let lines = &new[to];
        if from.is_empty() {
            // New lines go with the last one before them that is not blank.
            let anchor = old[..from.start]
                .iter()
                .rposition(|it| !it.trim().is_empty());
            places[anchor.unwrap_or(0)].extend(lines);
        } else if tag == DiffTag::Equal {
            from.zip(lines)
                .for_each(|(at, line)| places[at].push(*line));
        } else {
            let own = pairing(&old[from.clone()], lines);
            own.into_iter()
                .zip(lines)
                .for_each(|(at, line)| places[from.start + at].push(*line));
        }
    }
    let edit = |(at, (before, mut after)): (usize, (&str, Vec<&str>))| {
        after.retain(|line| !line.trim().is_empty());
        let after = after.join("\n");
        (after.trim_end() != before.trim_end()).then(|| LineEdit {
            file: file.path.clone(),
            line: at + 1,
            before: before.to_owned(),
            after,
            kind,
        })
    };
    old.iter()
        .copied()
        .zip(places)
        .enumerate()
        .filter_map(edit)
        .collect()
}
