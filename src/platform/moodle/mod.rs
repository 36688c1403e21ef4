//! Moodle, whose downloads have names like `Name_12_assignsubmission_file/a.c`.
//!
//! The number is the participant's. Since Moodle 4.1 a group has one folder, with the group's name
//! and number; before, each member had one, `Group-Name_12_…`.

mod worksheet;

use super::entry::{Entry, Layout, Listing, MoodleJoint, Recognised, pattern};
use super::interface::{GradebookFormat, GroupUploads, Platform};
use crate::model::msg;
use crate::names::{fold, one_line};
use crate::text;
use regex::Regex;
use std::collections::HashSet;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// What stands for every name under anonymous marking.
const BLIND_NAMES: [&str; 7] = [
    "",
    "participant",
    "partecipante",
    "participante",
    "teilnehmerin",
    "deelnemer",
    "участник",
];

pub struct Moodle;

impl Platform for Moodle {
    fn name(&self) -> &'static str {
        "Moodle"
    }

    fn recognise(&self, listing: &Listing) -> Option<Recognised> {
        let entry = |path: &str| Some(parse(path)?.0);
        let (_, joint) = listing.files().into_iter().find_map(parse)?;
        listing.are_most(entry).then(|| {
            let mut found = listing.read(Layout::Moodle { joint }, "", entry);
            forget_blind_names(&mut found.entries);
            found
        })
    }

    fn gradebook(&self) -> Option<&'static GradebookFormat> {
        Some(&GradebookFormat {
            description: "Moodle grading worksheet",
            is_header: worksheet::is_header,
            read: worksheet::read,
            group_uploads: GroupUploads::InGroupFolder { folder_name },
            upload_advice: |_| Some(msg!("moodle-upload-order")),
        })
    }

    /// Moodle finds the number after the first underscore.
    fn feedback_path(&self, name: &str, number: &str, layout: &Layout) -> Option<String> {
        let joint = match layout {
            Layout::Moodle { joint } if *joint == MoodleJoint::Flat => "_",
            Layout::Moodle { joint } if *joint == MoodleJoint::OldFolder => "_/",
            _ => "/",
        };
        let name = text::clip(name, 80).replace(['_', '/', '\\', ':'], " ");
        let name = name.trim_start_matches(['.', '~']);
        Some(format!(
            "{name}_{number}_assignsubmission_file{joint}feedback.html"
        ))
    }
}

/// Sites alter what comes before the number, so it is read from the marker back. The default group
/// has no number, and its name serves as the id.
pub fn parse(path: &str) -> Option<(Entry, MoodleJoint)> {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?s)(?:^|/)(([^/]*?)((?:_[0-9]+)?)_assignsubmission_[a-z0-9]+)(_/|/|_|$)(.*)$")
    });
    let (_, [label, name, number, joint, path]) = ENTRY.captures(path)?.extract();
    let id = number.strip_prefix('_').unwrap_or(name.trim());
    let is_blind = BLIND_NAMES.contains(&fold(name).as_str());
    let entry = Entry {
        id: (!id.is_empty()).then_some(id)?.into(),
        name: (!is_blind).then(|| name.trim().into()),
        participant: id.bytes().all(|b| b.is_ascii_digit()).then(|| id.into()),
        label: label.into(),
        path: path.into(),
        ..Entry::default()
    };
    let joint = match joint {
        "_/" => MoodleJoint::OldFolder,
        "_" => MoodleJoint::Flat,
        _ => MoodleJoint::Folder,
    };
    Some((entry, joint))
}

/// One word that several participants all bear is "Participant" in some other language.
fn forget_blind_names(entries: &mut [Entry]) {
    let ids: HashSet<&str> = entries.iter().map(|entry| entry.id.as_str()).collect();
    let names: HashSet<_> = entries.iter().map(|entry| entry.name.as_deref()).collect();
    let is_word = |name: &&str| !name.contains(' ');
    if ids.len() > 1 && names.len() == 1 && names.iter().flatten().all(is_word) {
        entries.iter_mut().for_each(|entry| entry.name = None);
    }
}

/// A group's name as it stands in a folder's. Moodle escapes it as HTML, turns `_` into a space, and
/// drops what a file's name may not hold.
fn folder_name(group: &str) -> String {
    let is_kept = |c: &char| !c.is_control() && !"&<>\"`|':\\/".contains(*c);
    let kept: String = group.nfc().filter(is_kept).collect();
    one_line(&kept.replace("amp;", "").replace('_', " "))
}
