//! What the pages call each student: a key that says nothing about them, and a name or a number.

use super::error::{DeskError, Result};
use crate::digest::Digest;
use crate::grading::Class;
use crate::model::msg;
use std::collections::HashMap;

/// Its lists are in the class's order.
#[derive(Default)]
pub struct Directory {
    ids: Vec<String>,
    /// A key outlasts a regrade that moves its student in the class.
    keys: Vec<String>,
    /// From 1, in the order of the keys: unrelated to the alphabet, and the same for every marker.
    numbers: Vec<usize>,
    places: HashMap<String, usize>,
}

impl Directory {
    pub fn new(class: &Class) -> Self {
        let ids = Vec::from_iter(class.students.iter().map(|student| student.id.clone()));
        let key = |id: &String| {
            let mut digest = Digest::default();
            digest.add_value(&class.scheme.assignment).add(id).finish()[..16].to_owned()
        };
        let keys = Vec::from_iter(ids.iter().map(key));
        let mut order = Vec::from_iter(0..keys.len());
        order.sort_by_key(|at| &keys[*at]);
        let mut numbers = vec![0; keys.len()];
        for (at, number) in order.into_iter().zip(1..) {
            numbers[at] = number;
        }
        Self {
            places: keys.iter().cloned().zip(0..).collect(),
            ids,
            keys,
            numbers,
        }
    }

    pub fn fits(&self, class: &Class) -> bool {
        class.students.iter().map(|one| &one.id).eq(&self.ids)
    }

    pub fn key(&self, student: usize) -> &str {
        &self.keys[student]
    }

    pub fn number(&self, student: usize) -> usize {
        self.numbers[student]
    }

    pub fn find(&self, key: &str) -> Result<usize> {
        let found = self.places.get(key).copied();
        found.ok_or_else(|| DeskError::Refused(msg!("desk-no-such-student")))
    }
}
