//! The entries of feedback.zip, named as Moodle takes them back.

use super::folder::page_name;
use super::page::{self, Reader};
use super::words::Words;
use crate::digest::Digest;
use crate::grading::{Class, Layout, Mark, MoodleJoint, Student};
use crate::model::{Message, msg};
use crate::text;
use std::collections::{HashMap, HashSet};
use std::io;

pub struct Entry {
    pub name: String,
    pub page: String,
}

pub struct Feedback<'a> {
    layout: Layout,
    /// By Moodle's number for the group.
    groups: HashMap<&'a str, Group>,
}

#[derive(Default)]
struct Group {
    /// As its first member has it: a roster may spell it in several ways.
    name: Option<String>,
    members_to_come: usize,
    page_digests: HashSet<String>,
}

impl<'a> Feedback<'a> {
    pub fn new(class: &'a Class) -> Self {
        let mut groups: HashMap<&str, Group> = HashMap::new();
        for number in class
            .students
            .iter()
            .filter_map(|one| one.group_number.as_ref())
        {
            groups.entry(number).or_default().members_to_come += 1;
        }
        let layout = class.layout;
        Self { layout, groups }
    }

    /// `page` is the student's own. Moodle shows a group's entry to every member, so there is one
    /// only if it would be the same for them all; it comes with the last of them.
    pub fn entry(&mut self, mark: &Mark, page: &str, words: &Words) -> io::Result<Option<Entry>> {
        let student = &mark.student;
        let number = student.group_number.as_deref();
        let Some((number, group)) = number.and_then(|one| Some((one, self.groups.get_mut(one)?)))
        else {
            let name = match &student.participant {
                Some(number) => moodle_name(&student.name, number, self.layout),
                None => format!("{}.html", page_name(&student.id)),
            };
            let page = page.to_owned();
            return Ok(Some(Entry { name, page }));
        };
        group.name = group.name.take().or(student.team.clone());
        let team = group.name.clone().unwrap_or_default();
        let name = moodle_name(&team, number, self.layout);
        let student = Student {
            id: team.clone(),
            name: team,
            ..student.clone()
        };
        let page = page::render(
            &Mark {
                student,
                ..mark.clone()
            },
            Reader::Student,
            words,
        )?;
        group
            .page_digests
            .insert(Digest::default().add_value(&page).finish());
        group.members_to_come -= 1;
        let is_agreed = group.members_to_come == 0 && group.page_digests.len() == 1;
        Ok(is_agreed.then_some(Entry { name, page }))
    }

    /// Says so if some group got no entry.
    pub fn advice(&self) -> Option<Message> {
        let differ = |group: &Group| group.page_digests.len() > 1;
        self.groups
            .values()
            .any(differ)
            .then(|| msg!("moodle-group-pages-differ"))
    }
}

/// Moodle finds the participant's or the group's number after the first underscore.
fn moodle_name(name: &str, number: &str, layout: Layout) -> String {
    let joint = match layout {
        Layout::Moodle {
            joint: MoodleJoint::Flat,
        } => "_",
        Layout::Moodle {
            joint: MoodleJoint::OldFolder,
        } => "_/",
        _ => "/",
    };
    let name = text::clip(name, 80).replace(['_', '/', '\\', ':'], " ");
    let name = name.trim_start_matches(['.', '~']);
    format!("{name}_{number}_assignsubmission_file{joint}feedback.html")
}
