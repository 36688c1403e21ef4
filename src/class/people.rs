//! Telling who in one list is who in another. A doubt is never settled by a guess.

use super::sheet::{fold, words};
use std::collections::{BTreeSet, HashMap};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Person {
    /// The main identifier first.
    pub ids: Vec<String>,
    pub name: Option<String>,
}

impl Person {
    pub fn id(&self) -> &str {
        let id = self.ids.first().or(self.name.as_ref());
        id.map_or("", String::as_str)
    }

    /// A folder's name may be a person's.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(self.id())
    }

    fn id_keys(&self) -> Vec<String> {
        let mailboxes = self.ids.iter().filter_map(|id| Some(id.split_once('@')?.0));
        let ids = self.ids.iter().map(String::as_str);
        ids.chain(mailboxes).map(id_key).collect()
    }

    /// The name starting from each of its words, since the surname may come first or last.
    fn name_keys(&self) -> Vec<String> {
        let words = words(self.name());
        let from = |start: usize| [&words[start..], &words[..start]].concat().concat();
        (0..words.len().min(8)).map(from).collect()
    }

    fn full_keys(&self) -> Vec<String> {
        let (ids, names) = (self.id_keys(), self.name_keys());
        let with_names = |id| names.iter().map(move |name| format!("{id}\n{name}"));
        ids.iter().flat_map(with_names).collect()
    }

    /// Two lists may number their people differently, so an equal id needs a like name.
    pub fn could_be(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (&self.name, &other.name) else {
            return true;
        };
        let within = |a: &str, b: &str| {
            let (words, whole) = (words(a), fold(b));
            let shared = words.iter().filter(|word| whole.contains(*word)).count();
            shared >= words.len().min(2)
        };
        let theirs_folded = fold(theirs);
        let is_near = |key: &String| strsim::normalized_levenshtein(key, &theirs_folded) >= 0.85;
        within(ours, theirs) || within(theirs, ours) || self.name_keys().iter().any(is_near)
    }
}

/// An id without case, and without the zeros in front that a spreadsheet drops.
pub fn id_key(id: &str) -> String {
    match id.bytes().all(|byte| byte.is_ascii_digit()) {
        true => format!("0{}", id.trim_start_matches('0')),
        false => id.to_lowercase(),
    }
}

/// For each of `ours`, the one of `theirs` who is the same person. Nobody is paired twice.
pub fn pair(ours: &[&Person], theirs: &[&Person]) -> Vec<Option<usize>> {
    type Keys = fn(&Person) -> Vec<String>;
    let rounds: [(Keys, bool); 4] = [
        (Person::full_keys, false),
        (
            |person| Vec::from_iter(person.name.is_some().then(|| person.name_keys())).concat(),
            false,
        ),
        (Person::id_keys, true),
        (Person::name_keys, false),
    ];
    let mut paired = vec![None; ours.len()];
    let mut taken = vec![false; theirs.len()];
    for (keys, needs_like_name) in rounds {
        let mut index: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, person) in theirs.iter().enumerate().filter(|(at, _)| !taken[*at]) {
            for key in keys(person) {
                index.entry(key).or_default().push(at);
            }
        }
        let mut claims = vec![0; theirs.len()];
        let mut sure = Vec::new();
        for (at, person) in ours
            .iter()
            .enumerate()
            .filter(|(at, _)| paired[*at].is_none())
        {
            let keys = keys(person);
            let found: BTreeSet<usize> = (keys.iter().filter_map(|key| index.get(key)).flatten())
                .copied()
                .filter(|other| !needs_like_name || person.could_be(theirs[*other]))
                .collect();
            found.iter().for_each(|other| claims[*other] += 1);
            if let (1, Some(other)) = (found.len(), found.first()) {
                sure.push((at, *other));
            }
        }
        for (at, other) in sure.into_iter().filter(|(_, other)| claims[*other] == 1) {
            paired[at] = Some(other);
            taken[other] = true;
        }
    }
    paired
}

#[cfg(test)]
mod tests {
    use super::*;

    /// People are written `id:name`.
    fn paired(ours: &[&str], theirs: &[&str]) -> Vec<Option<usize>> {
        let person = |text: &&str| {
            let (id, name) = text.split_once(':').unwrap();
            let ids = Vec::from_iter((!id.is_empty()).then(|| id.to_owned()));
            let name = (!name.is_empty()).then(|| name.to_owned());
            Person { ids, name }
        };
        let [ours, theirs]: [Vec<Person>; 2] =
            [ours, theirs].map(|l| l.iter().map(person).collect());
        pair(&Vec::from_iter(&ours), &Vec::from_iter(&theirs))
    }

    #[test]
    fn a_person_is_known_by_name_in_any_order_or_by_id() {
        let roster = [
            "1:De Prova, Nicolò",
            "007:Eva Test",
            "ada@example.org:Ada B",
        ];
        let uploads = ["ADA:", "7:", "nicolo_de_prova:"];
        assert_eq!(paired(&uploads, &roster), [Some(2), Some(1), Some(0)]);
        assert_eq!(paired(&["9:testeva"], &roster), [Some(1)]);
    }

    #[test]
    fn an_equal_number_is_not_enough_between_other_names() {
        let roster = ["1:Mario Uno", "2:Mario Due"];
        assert_eq!(paired(&["1:Mario Due"], &roster), [Some(1)]);
        assert_eq!(paired(&["1:Mario Tre"], &roster), [None]);
        assert_eq!(paired(&["1:Mario Luigi Uno"], &roster), [Some(0)]);
    }

    #[test]
    fn namesakes_are_told_apart_by_id_or_not_at_all() {
        let roster = ["1:Mario Uno", "2:Mario Uno"];
        assert_eq!(paired(&["2:Mario Uno"], &roster), [Some(1)]);
        assert_eq!(paired(&["9:Mario Uno"], &roster), [None]);
        assert_eq!(paired(&roster, &["9:Mario Uno"]), [None, None]);
    }
}
