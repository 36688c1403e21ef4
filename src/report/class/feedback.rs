//! feedback.zip, with its entries named as the platform takes them back.

use super::page::{self, Audience};
use super::source::Listing;
use super::wording::Wording;
use super::zip_file::ZipFile;
use crate::digest::Digest;
use crate::grading::output::{FEEDBACK_ZIP, OutputWriter, page_name};
use crate::grading::{Class, Mark};
use crate::model::{Message, msg};
use std::collections::{HashMap, HashSet};
use std::io;

pub struct FeedbackZip<'a> {
    class: &'a Class,
    zip: ZipFile,
    /// By the platform's number for the group.
    groups: HashMap<&'a str, Group>,
}

#[derive(Default)]
struct Group {
    /// As its first member has it: a roster may spell it in several ways.
    name: Option<String>,
    members_to_come: usize,
    page_digests: HashSet<String>,
}

impl<'a> FeedbackZip<'a> {
    pub fn start(writer: &mut OutputWriter, class: &'a Class) -> io::Result<Self> {
        let mut groups: HashMap<&str, Group> = HashMap::new();
        for number in class.students.iter().flat_map(|one| &one.group_number) {
            groups.entry(number).or_default().members_to_come += 1;
        }
        let zip = ZipFile::start(writer, FEEDBACK_ZIP)?;
        Ok(Self { class, zip, groups })
    }

    /// `page` is the student's own. A group's entry is shown to every member, so there is one
    /// only if it would be the same for them all; it comes with the last of them.
    pub fn add(
        &mut self,
        mark: &Mark,
        sources: &[Vec<Listing>],
        page: &str,
        words: &Wording,
    ) -> io::Result<()> {
        let student = &mark.student;
        let path = |name, number: Option<&str>| {
            let path = number.and_then(|number| self.class.feedback_path(name, number));
            path.unwrap_or_else(|| format!("{}.html", page_name(&student.id)))
        };
        let number = student.group_number.as_deref();
        let Some(group) = number.and_then(|number| self.groups.get_mut(number)) else {
            let path = path(&student.name, student.participant.as_deref());
            return self.zip.add(&path, page.as_bytes());
        };
        group.name = group.name.take().or(student.team.clone());
        let (team, mut shared) = (group.name.clone().unwrap_or_default(), mark.clone());
        (shared.student.id, shared.student.name) = (team.clone(), team.clone());
        let page = page::render(&shared, sources, Audience::Student, words)?;
        let digest = Digest::default().add_value(&page).finish();
        group.page_digests.insert(digest);
        group.members_to_come -= 1;
        if group.members_to_come == 0 && group.page_digests.len() == 1 {
            self.zip.add(&path(&team, number), page.as_bytes())?;
        }
        Ok(())
    }

    /// Says so if some group got no entry.
    pub fn finish(self) -> io::Result<Option<Message>> {
        self.zip.finish()?;
        let differ = self.groups.values().any(|one| one.page_digests.len() > 1);
        Ok(differ.then(|| msg!("moodle-group-pages-differ")))
    }
}
