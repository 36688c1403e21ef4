//! Telling who in one list is who in another. A doubt is never settled by a guess.

use crate::names::{fold, words};
use std::collections::{BTreeSet, HashMap};

/// A key that more people share tells nobody apart, and would cost the square of their number.
const CROWD: usize = 64;
/// Comparing two names costs the square of their length.
const NAME_LENGTH: usize = 200;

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

    fn short_name(&self) -> String {
        self.name().chars().take(NAME_LENGTH).collect()
    }

    pub fn id_keys(&self) -> Vec<String> {
        let mailboxes = self.ids.iter().filter_map(|id| Some(id.split_once('@')?.0));
        let ids = self.ids.iter().map(String::as_str);
        ids.chain(mailboxes).map(id_key).collect()
    }

    /// The name starting from each of its words, since the surname may come first or last.
    fn name_keys(&self) -> Vec<String> {
        let words = words(&self.short_name());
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
        if self.name.is_none() || other.name.is_none() {
            return true;
        }
        let (ours, theirs) = (&self.short_name(), &other.short_name());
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
    let mut pairing = Pairing {
        ours,
        theirs,
        paired: vec![None; ours.len()],
        is_open: vec![true; ours.len()],
        is_taken: vec![false; theirs.len()],
    };
    let if_named = |person: &Person, keys: Keys| match person.name {
        Some(_) => keys(person),
        None => Vec::new(),
    };
    pairing.settle(pairing.candidates(Person::full_keys, false));
    let by_name = pairing.candidates(|person| if_named(person, Person::name_keys), false);
    let by_id = pairing.candidates(|person| if_named(person, Person::id_keys), true);
    for (at, (by_name, by_id)) in by_name.iter().zip(&by_id).enumerate() {
        // Their name is one person's, and their id that of another with a like name.
        if !by_name.is_empty() && !by_id.is_empty() && by_name.is_disjoint(by_id) {
            pairing.is_open[at] = false;
        }
    }
    pairing.settle(by_name);
    pairing.settle(pairing.candidates(Person::id_keys, true));
    pairing.settle(pairing.candidates(Person::name_keys, false));
    pairing.paired
}

type Keys = fn(&Person) -> Vec<String>;

struct Pairing<'a> {
    ours: &'a [&'a Person],
    theirs: &'a [&'a Person],
    paired: Vec<Option<usize>>,
    /// Which of ours are still looked for.
    is_open: Vec<bool>,
    is_taken: Vec<bool>,
}

impl Pairing<'_> {
    /// For each of ours, those of theirs who are left and share a key.
    fn candidates(
        &self,
        keys: impl Fn(&Person) -> Vec<String>,
        needs_like_name: bool,
    ) -> Vec<BTreeSet<usize>> {
        let mut index: HashMap<String, Vec<usize>> = HashMap::new();
        for at in (0..self.theirs.len()).filter(|at| !self.is_taken[*at]) {
            for key in keys(self.theirs[at]) {
                index.entry(key).or_default().push(at);
            }
        }
        index.retain(|_, bearers| bearers.len() <= CROWD);
        let found = |(person, is_open): (&&Person, &bool)| {
            let keys = if *is_open { keys(person) } else { Vec::new() };
            let bearers = keys
                .iter()
                .filter_map(|key| index.get(key))
                .flatten()
                .copied();
            bearers
                .filter(|other| !needs_like_name || person.could_be(self.theirs[*other]))
                .collect()
        };
        self.ours.iter().zip(&self.is_open).map(found).collect()
    }

    /// Pairs those who have one candidate, who is nobody else's.
    fn settle(&mut self, candidates: Vec<BTreeSet<usize>>) {
        let mut claims = vec![0; self.theirs.len()];
        candidates
            .iter()
            .flatten()
            .for_each(|other| claims[*other] += 1);
        for (at, found) in candidates.iter().enumerate() {
            if let (true, 1, Some(&other)) = (self.is_open[at], found.len(), found.first())
                && claims[other] == 1
            {
                (self.paired[at], self.is_open[at], self.is_taken[other]) =
                    (Some(other), false, true);
            }
        }
    }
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

    #[test]
    fn a_name_and_an_id_that_point_at_two_people_pair_with_neither() {
        let roster = ["muno:Mario Uno", "mluno:Mario Luigi Uno"];
        assert_eq!(paired(&["mluno:Mario Uno"], &roster), [None]);
        let both = ["mluno:Mario Uno", "muno:Mario Uno"];
        assert_eq!(paired(&both, &roster), [Some(1), Some(0)]);
    }
}
