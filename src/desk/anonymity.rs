//! `--anonymous`: names and ids are taken out here, so that a page never has them.

use crate::digest::Digest;
use crate::grading::{Class, Student};
use crate::language::paths::base_name;
use crate::names::{fold, words};
use regex::{Captures, Regex, escape};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

/// What stands for a name.
pub const HIDDEN: &str = "•••";
/// A shorter id is too often an ordinary number or word.
const SHORTEST_ID: usize = 4;

static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\p{L}\p{M}\p{N}]+").expect("the pattern is valid"));

/// The words of all the names and ids of a class. A message about one student may name another.
#[derive(Default)]
pub struct ClassNames(HashSet<String>);

impl ClassNames {
    pub fn new(class: &Class) -> Self {
        let names = class.students.iter().flat_map(|one| {
            let ids = one.aliases.iter().filter(|id| !id.contains('@'));
            ids.chain([&one.id, &one.name]).flat_map(|it| words(it))
        });
        let is_telling = |word: &String| match word.starts_with(char::is_numeric) {
            true => word.len() >= SHORTEST_ID,
            false => word.chars().count() >= 2,
        };
        Self(names.filter(is_telling).collect())
    }

    pub fn hide(&self, text: &str) -> String {
        let hidden = |found: &Captures| match self.0.contains(&fold(&found[0])) {
            true => HIDDEN.to_owned(),
            false => found[0].to_owned(),
        };
        WORD.replace_all(text, hidden).into_owned()
    }
}

/// Hides the authors of one submission in what they wrote. The default hides nothing.
#[derive(Default)]
pub struct Mask {
    /// Any word of a name, in any case.
    in_paths: Option<Regex>,
    /// Narrower, since `max` in a program by Max is a function: ids, whole names, words with a
    /// capital, and the names of files.
    in_text: Option<Regex>,
    file_names: BTreeSet<String>,
}

/// Any of these texts, the longest first. With none, it matches nothing.
fn any_of(texts: impl IntoIterator<Item = String>) -> String {
    let mut texts = Vec::from_iter(BTreeSet::from_iter(texts));
    texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
    match texts.is_empty() {
        true => r"[^\s\S]".into(),
        false => Vec::from_iter(texts.iter().map(|text| escape(text))).join("|"),
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters.flat_map(char::to_lowercase)).collect()
}

impl Mask {
    pub fn new<'a>(authors: &[&Student], paths: impl Iterator<Item = &'a str>) -> Self {
        let (mut name_words, mut ids) = (Vec::new(), Vec::new());
        for author in authors {
            let written = WORD.find_iter(&author.name).map(|it| it.as_str().into());
            name_words.extend(written.chain(words(&author.name)));
            ids.extend(author.aliases.iter().chain([&author.id]).cloned());
            ids.extend(author.attempts.iter().map(|upload| upload.label.clone()));
        }
        name_words.retain(|word| word.chars().count() > 1 && word.contains(char::is_alphabetic));
        let teams = authors.iter().filter_map(|author| author.team.clone());
        let all = name_words.iter().chain(&ids).cloned().chain(teams);
        let mut mask = Self {
            in_paths: Regex::new(&format!("(?i){}", any_of(all))).ok(),
            ..Self::default()
        };
        let telling = paths.map(base_name).filter(|name| mask.path(name) != *name);
        mask.file_names = telling.map(str::to_owned).collect();
        let files = any_of(mask.file_names.iter().cloned());
        let ids = any_of(ids.into_iter().filter(|id| id.len() >= SHORTEST_ID));
        let long_words = name_words.iter().filter(|word| word.chars().count() > 2);
        let shouted = long_words.clone().filter(|word| word.len() > 4);
        let shouted = shouted.map(|word| word.to_uppercase());
        let alone = any_of(long_words.map(|word| capitalised(word)).chain(shouted));
        let word = any_of(name_words);
        let pattern = format!(r"{files}|(?i:{ids}|(?:{word})(?:[ _.,'-]*(?:{word}))+)|{alone}");
        mask.in_text = Regex::new(&pattern).ok();
        mask
    }

    pub fn path(&self, path: &str) -> String {
        let Some(pattern) = &self.in_paths else {
            return path.to_owned();
        };
        // The ending stays, since it says how the file is shown.
        let (stem, ending) = path.split_at(match path.rfind('.') {
            Some(dot) if path.len() - dot <= 5 => dot,
            _ => path.len(),
        });
        let hidden = |found: &Captures| {
            let is_short = found[0].chars().count() < 3;
            match is_short && is_inside_a_word(stem, found) {
                true => found[0].to_owned(),
                false => HIDDEN.to_owned(),
            }
        };
        pattern.replace_all(stem, hidden).into_owned() + ending
    }

    /// Every line stays in its place.
    pub fn text(&self, text: &str) -> String {
        let Some(pattern) = &self.in_text else {
            return text.to_owned();
        };
        let hidden = |found: &Captures| match &found[0] {
            name if self.file_names.contains(name) => self.path(name),
            part if is_inside_a_word(text, found) => part.to_owned(),
            _ => HIDDEN.to_owned(),
        };
        pattern.replace_all(text, hidden).into_owned()
    }

    /// Leaves the tags alone.
    pub fn html(&self, html: &str) -> String {
        let piece = |piece: &str| {
            let (text, tag) = piece.split_at(piece.find('<').unwrap_or(piece.len()));
            self.text(text) + tag
        };
        html.split_inclusive('>').map(piece).collect()
    }
}

/// `Ada` in `Adamant`, but not in `AdaList`.
fn is_inside_a_word(text: &str, found: &Captures) -> bool {
    let joins = |left: &str, right: &str| {
        (left.ends_with(char::is_alphabetic) && right.starts_with(char::is_lowercase))
            || (left.ends_with(char::is_numeric) && right.starts_with(char::is_numeric))
    };
    let place = found.get_match().range();
    joins(&text[..place.start], &found[0]) || joins(&found[0], &text[place.end..])
}

/// Stand-ins for the paths and ids that a page must send back but may not know.
#[derive(Default)]
pub struct Handles(RefCell<HashMap<String, String>>);

impl Handles {
    pub fn hide(&self, text: &str) -> String {
        let handle = format!("@{}", Digest::default().add(text).finish());
        self.0.borrow_mut().insert(handle.clone(), text.into());
        handle
    }

    /// Any other text stays as it is.
    pub fn reveal(&self, text: &str) -> String {
        let known = self.0.borrow().get(text).cloned();
        known.unwrap_or_else(|| text.into())
    }
}

/// Changes every text in a value. An object's own keys are changed only if they are paths.
pub fn map_texts(value: Value, change: &dyn Fn(&str) -> String) -> Value {
    let field = |(name, value): (String, Value)| match value {
        Value::Object(files) if name == "files" => {
            let file = |(path, text): (String, Value)| (change(&path), map_texts(text, change));
            (name, files.into_iter().map(file).collect())
        }
        value => (name, map_texts(value, change)),
    };
    match value {
        Value::String(text) => change(&text).into(),
        Value::Array(items) => items.into_iter().map(|it| map_texts(it, change)).collect(),
        Value::Object(fields) => fields.into_iter().map(field).collect(),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_hidden_and_code_is_not() {
        let author = Student {
            id: "900001".into(),
            name: "Max Provà".into(),
            aliases: vec!["max.prova@example.org".into()],
            ..Student::default()
        };
        let mask = Mask::new(&[&author], ["src/mprova.c", "main.c"].into_iter());
        for (path, shown) in [
            ("PROVA_max/es1.c", "•••_•••/es1.c"),
            ("s900001.py", "s•••.py"),
            ("main.c", "main.c"),
        ] {
            assert_eq!(mask.path(path), shown);
        }
        for (text, shown) in [
            ("// max prova, 900001\n", "// •••, •••\n"),
            ("class ProvaList // Provà", "class •••List // •••"),
            ("<max.prova@example.org>", "<•••>"),
            ("mprova.c:3: error", "m•••.c:3: error"),
            ("max(Maximum, 19000012)", "max(Maximum, 19000012)"),
        ] {
            assert_eq!(mask.text(text), shown);
        }
    }
}
