//! For the instructor's page of a student: who has the same program, and one of theirs to compare.

use super::source::{self, Listing};
use crate::grading::{Group, GroupKind, MarkedClass, Result, Student};
use std::collections::HashMap;
use std::rc::Rc;

const NAMES_SHOWN: usize = 10;

pub struct Copies<'a> {
    pub exercise: usize,
    pub is_identical: bool,
    /// Never empty. The first one's program is shown.
    pub others: Vec<&'a Student>,
    pub others_left_out: usize,
    pub listings: Rc<Vec<Listing>>,
}

/// Highlights a group's first program once, and keeps it until the group's last page is written.
#[derive(Default)]
pub struct CopyFinder {
    first_programs: HashMap<Program, Rc<Vec<Listing>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Program {
    student: usize,
    exercise: usize,
}

impl CopyFinder {
    /// The largest group for each exercise that has one.
    pub fn of<'a>(&mut self, marked: &'a MarkedClass, student: usize) -> Result<Vec<Copies<'a>>> {
        let mut groups = Vec::from_iter(marked.copies_of(student));
        groups.sort_by_key(|group| group.exercise);
        groups.dedup_by_key(|group| group.exercise);
        let copies = groups
            .into_iter()
            .map(|group| self.in_group(marked, group, student));
        copies.collect()
    }

    fn in_group<'a>(
        &mut self,
        marked: &'a MarkedClass,
        group: &Group,
        student: usize,
    ) -> Result<Copies<'a>> {
        let others = group
            .students
            .iter()
            .copied()
            .filter(|other| *other != student);
        let others = Vec::from_iter(others.take(NAMES_SHOWN));
        let shown = Program {
            student: others[0],
            exercise: group.exercise,
        };
        let listings = match self.first_programs.remove(&shown) {
            Some(listings) => listings,
            None => {
                let mut files = marked.sources_of(shown.student, shown.exercise)?;
                files.retain(|file| file.is_program);
                Rc::new(source::listings(&files))
            }
        };
        if shown.student < student && group.students.last() != Some(&student) {
            self.first_programs.insert(shown, listings.clone());
        }
        Ok(Copies {
            exercise: group.exercise,
            is_identical: group.kind == GroupKind::Identical,
            others_left_out: group.students.len() - 1 - others.len(),
            others: others
                .iter()
                .map(|at| &marked.class.students[*at])
                .collect(),
            listings,
        })
    }
}
