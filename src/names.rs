//! Comparing names as people write them, and giving out names so that no two are alike.

use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// A second `ada` becomes `ada-2`.
pub struct Names {
    /// Names with the same key count as alike.
    key: fn(&str) -> String,
    /// For each key that is taken, the number of its last copy.
    copies: HashMap<String, usize>,
}

impl Names {
    pub fn new(key: fn(&str) -> String) -> Self {
        let copies = HashMap::new();
        Self { key, copies }
    }

    pub fn claim(&mut self, wanted: &str) -> String {
        let key = self.key;
        let mut name = wanted.to_owned();
        while self.copies.contains_key(&key(&name)) {
            let copy = self.copies.entry(key(wanted)).or_default();
            *copy += 1;
            name = format!("{wanted}-{copy}");
        }
        self.copies.insert(key(&name), 1);
        name
    }
}

/// A name that was typed may hold line breaks, and spaces of other kinds.
pub fn one_line(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join(" ")
}

/// Lower-case words without their accents.
pub fn words(text: &str) -> Vec<String> {
    let is_accent = |c: &char| unicode_normalization::char::is_combining_mark(*c);
    let plain: String = text.nfkd().filter(|c| !is_accent(c)).collect();
    let words = plain.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// What is left of a name without case, accents, spaces and punctuation.
pub fn fold(text: &str) -> String {
    words(text).concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_taken_gets_the_next_free_number() {
        let mut names = Names::new(str::to_lowercase);
        let given = ["a", "a-2", "A", "a", "a-2"].map(|name| names.claim(name));
        assert_eq!(given, ["a", "a-2", "A-3", "a-4", "a-2-2"]);
    }
}
