//! The statements of a `vpl_evaluate.cases`, case by case.
//!
//! VPL has two evaluators, BIOTES (its default) and GIOTES, and the file does not say which it is
//! for. Where they would give a case other data, a note says so.

use crate::exchange::some_of;
use crate::text;
use std::collections::BTreeMap;
use std::iter::Peekable;

const ONE_LINE: [&str; 10] = [
    "case",
    "gradereduction",
    "expectedexitcode",
    "programtorun",
    "programarguments",
    "variation",
    "timelimit",
    "inputend",
    "outputend",
    "multilineend",
];
const MANY_LINES: [&str; 3] = ["input", "output", "failmessage"];
/// These only word VPL's own report.
pub const WORDING: [&str; 9] = [
    "passmessage",
    "timeoutmessage",
    "failexitcodemessage",
    "finalreportmessage",
    "casetitleformat",
    "failmark",
    "passmark",
    "timeoutmark",
    "errormark",
];

#[derive(Clone, Default)]
pub struct Block {
    /// The last value of each statement.
    pub values: BTreeMap<&'static str, String>,
    pub outputs: Vec<String>,
}

impl Block {
    pub fn get(&self, tag: &str) -> Option<&str> {
        Some(self.values.get(tag)?.trim()).filter(|value| !value.is_empty())
    }

    pub fn variation(&self) -> Option<String> {
        self.get("variation").map(str::to_lowercase)
    }
}

#[derive(Default)]
pub struct File {
    pub blocks: Vec<Block>,
    pub notes: Vec<String>,
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// The tag and value of a line. Case and spaces in a tag mean nothing.
fn statement(line: &str) -> Option<(&'static str, &str)> {
    let (tag, value) = line.split_once('=').filter(|_| !is_comment(line))?;
    let tag: String = tag.chars().filter(char::is_ascii_alphabetic).collect();
    let tag = match tag.to_lowercase().as_str() {
        "programargs" => "programarguments",
        "failoutputmessage" => "failmessage",
        tag => ONE_LINE
            .into_iter()
            .chain(MANY_LINES)
            .chain(WORDING)
            .find(|known| *known == tag)?,
    };
    Some((tag, value))
}

/// A mark that ends a value of several lines.
#[derive(Clone, Copy)]
enum End<'a> {
    /// GIOTES looks for it at the end of a line.
    Closing(&'a str),
    /// BIOTES looks for it anywhere.
    Anywhere(&'a str),
}

/// A value that goes on to its mark, or else to the next statement.
fn long_value<'a>(
    first: &'a str,
    end: Option<End<'_>>,
    lines: &mut Peekable<impl Iterator<Item = (&'a str, usize)>>,
) -> String {
    let end = end.filter(|(End::Closing(mark) | End::Anywhere(mark))| !mark.is_empty());
    // The space in `input = 3` is layout. GIOTES drops it too.
    let (mut value, mut line) = (String::new(), first.strip_prefix(' ').unwrap_or(first));
    loop {
        let last = match end {
            Some(End::Closing(mark)) => line.trim_end().strip_suffix(mark),
            Some(End::Anywhere(mark)) => line.split_once(mark).map(|(before, _)| before),
            None => None,
        };
        if let Some(last) = last {
            return value + last;
        }
        value.extend([line, "\n"]);
        match lines.next_if(|(line, _)| end.is_some() || statement(line).is_none()) {
            Some((next, _)) => line = next,
            None => return value,
        }
    }
}

/// Whether BIOTES ends an open input or output at this statement.
fn biotes_ends(open: &str, next: &str) -> bool {
    ["case", "output", "gradereduction"].contains(&next) || (open, next) == ("output", "input")
}

pub fn parse(text: &str) -> File {
    let mut tags = text.lines().filter_map(statement).map(|(tag, _)| tag);
    let is_giotes =
        tags.any(|tag| WORDING.contains(&tag) || ["timelimit", "multilineend"].contains(&tag));
    let (mut defaults, mut file) = (Block::default(), File::default());
    let mut ends: BTreeMap<&str, &str> = BTreeMap::new();
    let (mut lines, mut has_input) = (text.lines().zip(1..).peekable(), false);
    let (mut free_text, mut swallowed, mut spaced) = (Vec::new(), Vec::new(), Vec::new());
    // An input or output with no end mark, which BIOTES may not have finished reading.
    let mut open: Option<&str> = None;
    while let Some((line, line_number)) = lines.next() {
        let place = || format!("line {line_number}: `{}`", text::snippet(line));
        let Some((tag, first)) = statement(line) else {
            free_text.extend((!line.trim().is_empty() && !is_comment(line)).then(place));
            continue;
        };
        open = open.filter(|open| !biotes_ends(open, tag));
        swallowed.extend(open.map(|_| place()));
        let mut value = first.to_owned();
        if let Some(kind) = tag.strip_suffix("end") {
            ends.insert(kind, first.trim());
        } else if MANY_LINES.contains(&tag) || tag.ends_with("message") {
            let end = ends.remove("multiline").map(End::Closing);
            let end = end.or(ends.get(tag).copied().map(End::Anywhere));
            value = long_value(first, end, &mut lines);
            open = open.or((end.is_none() && ["input", "output"].contains(&tag)).then_some(tag));
        }
        if tag == "input" && first.starts_with(' ') && first.contains(char::is_alphabetic) {
            spaced.push(place());
        }
        if tag == "case" {
            if file.blocks.is_empty() && !is_giotes {
                file.settle_preamble(&mut defaults);
            }
            file.blocks.push(defaults.clone());
            has_input = false;
        }
        let block = file.blocks.last_mut().unwrap_or(&mut defaults);
        match tag {
            "output" => block.outputs.push(value),
            "input" if has_input && !is_giotes => {
                block.values.entry(tag).or_default().push_str(&value)
            }
            _ => drop(block.values.insert(tag, value)),
        }
        has_input |= tag == "input";
    }
    if file.blocks.is_empty() && !defaults.outputs.is_empty() {
        file.blocks.push(defaults);
    }
    file.note(
        "left out text that is no statement, as VPL does",
        &free_text,
    );
    if !is_giotes {
        file.note("read as statements, though VPL's BIOTES evaluator takes them for more of the input or output above", &swallowed);
        file.note("dropped the space that starts an input, which VPL's BIOTES evaluator gives to the program", &spaced);
        file.note("not read as statements, though VPL's BIOTES evaluator knows no comments and obeys them", &commented_statements(text));
    }
    file
}

fn commented_statements(text: &str) -> Vec<String> {
    let is_statement = |line: &str| statement(line.trim_start_matches(['#', ' ', '\t'])).is_some();
    let lines = text.lines().zip(1..);
    lines
        .filter(|(line, _)| is_comment(line) && is_statement(line))
        .map(|(_, number): (_, usize)| format!("line {number}"))
        .collect()
}

impl File {
    fn note(&mut self, what: &str, places: &[String]) {
        if !places.is_empty() {
            self.notes.push(format!("{what}: {}", some_of(places)));
        }
    }

    /// What comes before the first `case` is a case to BIOTES, and defaults to GIOTES. With no
    /// output it would be a case that nobody passes, so its author meant defaults.
    fn settle_preamble(&mut self, preamble: &mut Block) {
        if !preamble.outputs.is_empty() {
            self.blocks.push(std::mem::take(preamble));
            self.notes.push("what stands before the first `case` is a case too, as in VPL's BIOTES evaluator; GIOTES would take it for defaults".into());
        } else if preamble.values.keys().any(|tag| !tag.ends_with("end")) {
            self.notes.push("what stands before the first `case` applies to every case, as in VPL's GIOTES evaluator; BIOTES has no defaults, and gives other marks".into());
        }
    }
}
