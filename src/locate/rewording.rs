//! Patches to the text of prints, worked out from how a visible case's output differs from its answer.
//!
//! A number counts as one symbol, whatever its digits. So a wrong value does not upset the
//! comparison, and no value of an answer is ever written into a program.

use super::batches::Parsed;
use super::draft::FilePatch;
use super::hints::NUMBER;
use crate::language::Edit;
use crate::language::fixes::launch::Trace;
use crate::language::fixes::{Form, Patch, Piece, Print};
use crate::model::FixKind;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Of each output, in symbols.
const MOST_COMPARED: usize = 1500;
const LONGEST_TEXT: usize = 120;
/// For each stretch of text.
const MOST_PROPOSALS: usize = 3;
/// A line is better ended where it is printed than at the start of the next.
const LEADING_BREAK_COST: u32 = 20;
/// One print that is added is a smaller edit than several that are changed.
const FURTHER_EDIT_COST: u32 = 11;

/// A stretch of text in a print.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SlotId {
    file: usize,
    print: usize,
    piece: usize,
}

/// One time that it was printed, and where in the output.
struct Printed {
    slot: SlotId,
    place: Range<usize>,
}

/// A character or a number.
struct Symbol<'a> {
    text: &'a str,
    at: usize,
    is_number: bool,
}

/// Which of two neighbours gets the text that is missing between them.
#[derive(Clone, Copy)]
enum Side {
    Earlier,
    Later,
}

/// For each stretch, how often each text was wanted of it.
type Votes = BTreeMap<SlotId, BTreeMap<String, usize>>;

fn symbols(text: &str) -> Vec<Symbol<'_>> {
    let (mut all, mut numbers, mut at) = (Vec::new(), NUMBER.find_iter(text).peekable(), 0);
    while let Some(character) = text[at..]
        .chars()
        .next()
        .filter(|_| all.len() < MOST_COMPARED)
    {
        let number = numbers.next_if(|it| it.start() == at);
        let end = number.map_or(at + character.len_utf8(), |it| it.end());
        all.push(Symbol {
            text: &text[at..end],
            at,
            is_number: number.is_some(),
        });
        at = end;
    }
    all
}

/// Where each piece of text of a print stands in what it put out. Nothing if that does not fit.
fn places(print: &Print, output: &str) -> Option<Vec<(usize, Range<usize>)>> {
    let is_value = |piece: &Piece| matches!(piece, Piece::Value(_));
    let text_of = |piece: &Piece| match piece {
        Piece::Text(slot) => slot.text.clone(),
        Piece::Fixed(text) => (*text).to_owned(),
        Piece::Value(_) => String::new(),
    };
    let (mut found, mut from, mut first_piece) = (Vec::new(), 0, 0);
    for between in print.pieces.split(is_value) {
        let text = String::from_iter(between.iter().map(text_of));
        let rest = &output[from..];
        let first_character = rest.chars().next().map_or(0, char::len_utf8);
        from += match (
            first_piece == 0,
            first_piece + between.len() == print.pieces.len(),
        ) {
            (true, _) => rest.starts_with(&text).then_some(0)?,
            (_, true) => rest.strip_suffix(&text)?.len(),
            _ => first_character + rest[first_character..].find(&text)?,
        };
        for (at, piece) in between.iter().enumerate() {
            let end = from + text_of(piece).len();
            found.extend(matches!(piece, Piece::Text(_)).then_some((first_piece + at, from..end)));
            from = end;
        }
        first_piece += between.len() + 1;
    }
    Some(found)
}

/// A failing run's output, beside its answer.
pub struct Mismatch<'a> {
    pub prints: &'a Trace,
    pub answer: &'a [u8],
}

impl Mismatch<'_> {
    /// The site of the print that put out the first wrong byte.
    pub fn culprit(&self) -> Option<usize> {
        let right = self
            .prints
            .text
            .iter()
            .zip(self.answer)
            .take_while(|(a, b)| a == b)
            .count();
        self.prints
            .marks
            .iter()
            .rfind(|it| it.at <= right)
            .map(|it| it.site)
    }

    fn printed(
        &self,
        output: &str,
        parsed: &Parsed,
        prints: &BTreeMap<usize, (usize, usize)>,
    ) -> Vec<Printed> {
        let marks = &self.prints.marks;
        let of_mark = |at: usize| {
            let (start, end) = (
                marks[at].at,
                marks.get(at + 1).map_or(output.len(), |it| it.at),
            );
            let &(file, print) = prints.get(&marks[at].site)?;
            let found = places(&parsed.files[file].prints[print], output.get(start..end)?)?;
            Some(found.into_iter().map(move |(piece, place)| Printed {
                slot: SlotId { file, print, piece },
                place: start + place.start..start + place.end,
            }))
        };
        (0..marks.len().min(MOST_COMPARED))
            .filter_map(of_mark)
            .flatten()
            .collect()
    }
}

fn vote(output: &str, answer: &str, printed: &[Printed], side: Side, votes: &mut Votes) {
    let (got, wanted) = (symbols(output), symbols(answer));
    let [old, new] = [&got, &wanted]
        .map(|all| Vec::from_iter(all.iter().map(|it| (!it.is_number).then_some(it.text))));
    let end = got.last().map_or(0, |it| it.at + it.text.len());
    let position = |at: usize| got.get(at).map_or(end, |it| it.at);
    let owner = |symbol: &Symbol<'_>| {
        let at = printed.partition_point(|it| it.place.end <= symbol.at);
        printed
            .get(at)
            .filter(|it| it.place.contains(&symbol.at))
            .map(|_| at)
    };
    // None where a value is in the way.
    let mut texts = Vec::from_iter(
        printed
            .iter()
            .map(|it| (it.place.end <= end).then(String::new)),
    );
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, from, to) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            for symbol in &got[from] {
                if let Some(text) = owner(symbol).and_then(|at| texts[at].as_mut()) {
                    text.push_str(symbol.text);
                }
            }
            continue;
        }
        let (start, stop) = (position(from.start), position(from.end));
        let touching = printed.partition_point(|it| it.place.end < start)
            ..printed.partition_point(|it| it.place.start <= stop);
        let owners: Option<Vec<usize>> = got[from].iter().map(owner).collect();
        let Some(mut takers) = owners.filter(|_| !wanted[to.clone()].iter().any(|it| it.is_number))
        else {
            touching.for_each(|at| texts[at] = None);
            continue;
        };
        if takers.is_empty() {
            takers.extend(touching);
        }
        let taker = match side {
            Side::Earlier => takers.first(),
            Side::Later => takers.last(),
        };
        if let Some(text) = taker.and_then(|&at| texts[at].as_mut()) {
            text.extend(wanted[to].iter().map(|it| it.text));
        }
    }
    for (printed, text) in printed.iter().zip(texts) {
        if let Some(text) = text.filter(|it| it.len() <= LONGEST_TEXT) {
            *votes
                .entry(printed.slot)
                .or_default()
                .entry(text)
                .or_default() += 1;
        }
    }
}

/// One patch that gives these stretches of a file these texts.
fn patch(
    parsed: &Parsed,
    file: usize,
    texts: &BTreeMap<SlotId, &String>,
    mut cost: u32,
) -> Option<FilePatch> {
    let (mut edits, mut changes, mut kinds): (Vec<Edit>, Vec<String>, _) =
        (Vec::new(), Vec::new(), BTreeSet::new());
    let dense = |text: &str| String::from_iter(text.split_whitespace());
    for number in BTreeSet::from_iter(texts.keys().filter(|it| it.file == file).map(|it| it.print))
    {
        let print = &parsed.files[file].prints[number];
        let (mut own, mut is_emptied) = (Vec::new(), !print.has_values());
        for (piece, content) in print.pieces.iter().enumerate() {
            let Piece::Text(slot) = content else { continue };
            let text = texts
                .get(&SlotId {
                    file,
                    print: number,
                    piece,
                })
                .copied()
                .unwrap_or(&slot.text);
            is_emptied &= text.is_empty();
            if *text != slot.text {
                own.push((slot, text));
            }
        }
        if let Some(removal) = print
            .removal
            .clone()
            .filter(|_| is_emptied && !own.is_empty())
        {
            kinds.insert(FixKind::PrintRemoved);
            edits.push(removal);
            continue;
        }
        for (slot, text) in own {
            kinds.insert(if dense(text) == dense(&slot.text) {
                FixKind::PrintSpacing
            } else {
                FixKind::PrintText
            });
            if text.starts_with('\n') && !slot.text.starts_with('\n') && !text.trim().is_empty() {
                cost += LEADING_BREAK_COST;
            }
            changes.push(format!("{:?} → {text:?}", slot.text));
            edits.push(slot.edit(text));
        }
    }
    cost += FURTHER_EDIT_COST * edits.len().saturating_sub(1).min(2) as u32;
    let change = if edits.len() == 1 {
        changes.pop().unwrap_or_default()
    } else {
        String::new()
    };
    let patch = Patch {
        change,
        ..Patch::new(edits, *kinds.first()?, cost)
    };
    Some(FilePatch { file, patch })
}

pub fn patches(parsed: &Parsed, mismatches: &[Mismatch<'_>]) -> Vec<FilePatch> {
    let mut prints = BTreeMap::new();
    for (file, statements) in parsed.files.iter().enumerate() {
        let sites = statements.sites.all.iter().zip(parsed.first_site(file)..);
        for (site, number) in sites.filter(|it| it.0.form == Form::Print) {
            prints.extend(
                statements
                    .prints
                    .iter()
                    .position(|it| it.statement == site.place)
                    .map(|print| (number, (file, print))),
            );
        }
    }
    let mut patches = Vec::new();
    for (side, cost) in [(Side::Earlier, 4), (Side::Later, 5)] {
        let mut votes = Votes::new();
        for mismatch in mismatches {
            if let (Ok(output), Ok(answer)) = (
                str::from_utf8(&mismatch.prints.text),
                str::from_utf8(mismatch.answer),
            ) {
                vote(
                    output,
                    answer,
                    &mismatch.printed(output, parsed, &prints),
                    side,
                    &mut votes,
                );
            }
        }
        let mut favourites = BTreeMap::new();
        for (&slot, counts) in &votes {
            let mut texts = Vec::from_iter(counts.keys());
            texts.sort_by_key(|text| Reverse(counts[*text]));
            favourites.insert(slot, texts[0]);
            for (rank, text) in (0..).zip(texts.into_iter().take(MOST_PROPOSALS)) {
                patches.extend(patch(
                    parsed,
                    slot.file,
                    &[(slot, text)].into(),
                    cost + 10 * rank,
                ));
            }
        }
        let together =
            (0..parsed.files.len()).filter_map(|file| patch(parsed, file, &favourites, cost + 4));
        patches.extend(together);
    }
    patches
}
