//! Finding the student whom a person's decision names, even after a roster gave the class other ids.

use super::class::Student;
use crate::platform::{Person, id_key};
use crate::text;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

pub struct Directory {
    people: Vec<Person>,
    /// Students by id and by alias.
    known: HashMap<String, Vec<usize>>,
}

/// The same however an editor stores its accents.
fn key(id: &str) -> String {
    id_key(&String::from_iter(id.nfc()))
}

impl Directory {
    pub fn of(students: &[Student]) -> Self {
        let mut known: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, student) in students.iter().enumerate() {
            for id in student.aliases.iter().chain([&student.id]) {
                let bearers = known.entry(key(id)).or_default();
                bearers.extend((bearers.last() != Some(&at)).then_some(at));
            }
        }
        let people = students.iter().map(Student::person).collect();
        Self { people, known }
    }

    /// Those who have this as their id or as an alias.
    pub fn bearers(&self, id: &str) -> &[usize] {
        let bearers = self.known.get(&key(id)).filter(|_| !id.is_empty());
        bearers.map_or(&[], Vec::as_slice)
    }

    /// The error says what is wrong with a row of a sheet that has this id and name.
    pub fn find(&self, id: &str, name: &str) -> Result<usize, String> {
        let written = Person {
            ids: vec![],
            name: Some(name.to_owned()).filter(|name| !name.is_empty() && name != id),
        };
        let fits = |at: &usize| {
            self.people[*at].name == written.name || written.could_be(&self.people[*at])
        };
        let bearers = self.bearers(id);
        let mut fitting: Vec<usize> = bearers.iter().copied().filter(fits).collect();
        if fitting.len() > 1 {
            fitting.retain(|at| id_key(self.people[*at].id()) == id_key(id));
        }
        if let [only] = fitting[..] {
            return Ok(only);
        }
        let (id, name) = (text::snippet(id), text::snippet(name));
        Err(match bearers {
            [] => format!(
                "no student has the id `{id}`; one who handed in nothing must be in `--roster` or `--gradebook`"
            ),
            [other] => format!(
                "the id `{id}` is that of {}, not of {name}",
                text::snippet(self.people[*other].name())
            ),
            _ => format!(
                "the id `{id}` does not tell which student is meant; use the one in grades.csv"
            ),
        })
    }
}
