//! The names in a Moodle download: `Name_12_assignsubmission_file/a.c`.
//!
//! The number is the participant's. Since Moodle 4.1 a group has one folder, with the group's name
//! and number; before, each member had one, `Group-Name_12_…`.

use super::layout::Claims;
use super::names::{Claim, pattern};
use crate::grading::plan::MoodleJoint;
use crate::grading::sheet::{fold, one_line};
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

/// Sites alter what comes before the number, so it is read from the marker back. The default group
/// has no number, and its name serves as the id.
pub fn claim(path: &str) -> Option<(Claim, MoodleJoint)> {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?s)(?:^|/)(([^/]*?)((?:_[0-9]+)?)_assignsubmission_[a-z0-9]+)(_/|/|_|$)(.*)$")
    });
    let (_, [label, name, number, joint, path]) = ENTRY.captures(path)?.extract();
    let id = number.strip_prefix('_').unwrap_or(name.trim());
    let is_blind = BLIND_NAMES.contains(&fold(name).as_str());
    let claim = Claim {
        id: (!id.is_empty()).then_some(id)?.into(),
        name: (!is_blind).then(|| name.trim().into()),
        label: label.into(),
        path: path.into(),
        ..Claim::default()
    };
    let joint = match joint {
        "_/" => MoodleJoint::OldFolder,
        "_" => MoodleJoint::Flat,
        _ => MoodleJoint::Folder,
    };
    Some((claim, joint))
}

pub fn number(claim: &Claim) -> Option<String> {
    let is_number = claim.id.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| claim.id.clone())
}

/// One word that several participants all bear is "Participant" in some other language.
pub fn forget_blind_names(claims: &mut Claims) {
    let owned = || claims.iter().filter_map(|(_, claim)| claim.as_ref());
    let ids: HashSet<&str> = owned().map(|claim| claim.id.as_str()).collect();
    let names: HashSet<_> = owned().map(|claim| claim.name.as_deref()).collect();
    let is_word = |name: &&str| !name.contains(' ');
    if ids.len() > 1 && names.len() == 1 && names.iter().flatten().all(is_word) {
        for claim in claims.iter_mut().filter_map(|(_, claim)| claim.as_mut()) {
            claim.name = None;
        }
    }
}

/// A group's name as it stands in a folder's. Moodle escapes it as HTML, turns `_` into a space, and
/// drops what a file's name may not hold.
pub fn folder_form(group: &str) -> String {
    let is_kept = |c: &char| !c.is_control() && !"&<>\"`|':\\/".contains(*c);
    let kept: String = group.nfc().filter(is_kept).collect();
    one_line(&kept.replace("amp;", "").replace('_', " "))
}
