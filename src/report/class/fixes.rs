//! What `grade --locate` found in a class, as lists of students under a heading.

use super::wording::Wording;
use crate::grading::overview::Overview;
use crate::grading::{Group, GroupKind};
use crate::model::{Slip, msg};
use crate::text;

pub struct FixList<'a> {
    pub exercise: &'a str,
    pub heading: String,
    pub students: &'a [usize],
}

/// Who is one edit from full marks, and who fails only by the course's compiler flags.
pub fn near_misses<'a>(overview: &'a Overview, words: &Wording<'a>) -> Vec<FixList<'a>> {
    let mut lists = Vec::new();
    for (near, exercise) in overview.near_misses.iter().zip(&words.scheme.exercises) {
        let mut add = |heading, students: &'a [usize]| {
            lists.push(FixList {
                exercise: &exercise.name,
                heading: words.say(&heading),
                students,
            })
        };
        add(msg!("report-one-edit"), &near.one_edit_away);
        add(msg!("report-without-flags"), &near.pass_without_flags);
    }
    lists.retain(|list| !list.students.is_empty());
    lists
}

pub fn same_fixes<'a>(groups: &'a [Group], words: &Wording<'a>) -> Vec<FixList<'a>> {
    let describe = |slip: &Slip| match words.say(&slip.kind.title()) {
        kind if slip.change.is_empty() => kind,
        kind => format!("{kind} ({})", text::escape(&slip.change)),
    };
    let list = |group: &'a Group| {
        let GroupKind::Fix(slips) = &group.kind else {
            return None;
        };
        Some(FixList {
            exercise: &words.scheme.exercises[group.exercise].name,
            heading: Vec::from_iter(slips.iter().map(describe)).join("; "),
            students: &group.students,
        })
    };
    groups.iter().filter_map(list).collect()
}
