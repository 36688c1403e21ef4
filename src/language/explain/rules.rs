//! A language's `advice.toml`: what its tools say, and what that means for a student.

use super::placement::Placement;
use crate::language::Facts;
use crate::memo::Memo;
use crate::model::DiagnosisKind;
use regex::Regex;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

/// In each list, the first rule that fits counts.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub errors: Vec<Rule>,
    /// Warnings of code that is wrong whenever it runs. They may explain a failed case.
    pub bugs: Vec<Rule>,
    /// Other warnings, which matter only where a course makes errors of them.
    pub warnings: Vec<Rule>,
    /// For what a runtime says of a crash.
    pub crashes: Vec<Rule>,
    /// These replace advice whose id starts with `unknown-`. Their `said` lists whole names.
    pub unknown_names: Vec<Rule>,
    /// With spaces between them: the names that a mistyped one may mean, beside the student's own.
    pub common_names: String,
    /// With spaces between them. A program that has none of these words reads no input.
    pub input_words: String,
    /// What makes the compiler give the warnings in `bugs`.
    pub warning_flag: Option<String>,
    /// Where the runtime has a limit of its own on nested calls: code that raises it, by the
    /// support file that it is added to.
    pub deeper_recursion: BTreeMap<String, String>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    /// A pattern for the tool's words, which starts in their first line. ` | ` parts alternatives.
    /// `$name` takes text for the message's argument of that name, `$_` skips some, and `$lines`
    /// skips lines too. gcc's curly quotes count as `'`.
    pub said: String,
    /// A pattern for the source line.
    pub code: String,
    pub at: Placement,
    /// A message's id. With none, there is no advice.
    pub advice: Option<String>,
    pub kind: Option<DiagnosisKind>,
    /// More arguments for the message, in which `$name` is filled in.
    pub with: BTreeMap<String, String>,
}

pub type Arguments = BTreeMap<String, String>;

impl Rules {
    pub fn of(facts: &'static Facts) -> Arc<Self> {
        static READ: LazyLock<Memo<&str, Arc<Rules>>> = LazyLock::new(Memo::default);
        READ.get(facts.name, || {
            Arc::new(toml::from_str(facts.advice).expect("the built-in rules are valid"))
        })
    }
}

/// What the pattern's holes hold, if it fits. An empty pattern fits anything.
pub fn fit(pattern: &str, text: &str) -> Option<Arguments> {
    pattern.split(" | ").find_map(|one| fit_one(one, text))
}

fn fit_one(pattern: &str, text: &str) -> Option<Arguments> {
    let mut pieces = pattern.split('$');
    let first = pieces.next().unwrap_or_default();
    let holes = Vec::from_iter(pieces.map(|piece| {
        let length = piece.find(|c: char| !c.is_ascii_lowercase() && c != '_');
        piece.split_at(length.unwrap_or(piece.len()))
    }));
    // Most rules are ruled out here, which spares compiling them.
    if !text.contains(first) || !holes.iter().all(|(_, literal)| text.contains(literal)) {
        return None;
    }
    if holes.is_empty() {
        let first_line = text.lines().next().unwrap_or_default();
        return first_line.contains(first).then(Arguments::new);
    }
    let mut regex = match first {
        "" => "^".to_owned(),
        _ => format!("^.*?{}", regex::escape(first)),
    };
    for (name, literal) in &holes {
        regex += &match *name {
            "_" => ".*?".to_owned(),
            "lines" => "(?s:.*?)".to_owned(),
            _ if literal.is_empty() => format!("(?<{name}>.+)"),
            _ => format!("(?<{name}>.+?)"),
        };
        regex += &regex::escape(literal);
    }
    let found = Regex::new(&regex).ok()?.captures(text)?;
    let held = |(name, _): &(&str, &str)| {
        Some(((*name).to_owned(), found.name(name)?.as_str().to_owned()))
    };
    Some(holes.iter().filter_map(held).collect())
}
