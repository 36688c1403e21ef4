//! Giving out names so that no two are alike: a second `ada` becomes `ada-2`.

use std::collections::HashMap;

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
