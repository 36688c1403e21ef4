//! The names in a Canvas download: `name[_LATE]_<user id>_<attachment id>_a.c`.
//!
//! A group's upload has the group's name and one member's id. Under anonymous grading there is no
//! name, and the id reads `anon_qW3xZ`.

use super::names::{Claim, pattern};
use crate::grading::plan::{Flag, Topic};
use crate::model::msg;
use crate::platform::Matcher;
use crate::text;
use regex::Regex;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

const ANONYMOUS: &str = "anon_";

pub fn is_anonymous(id: &str) -> bool {
    id.starts_with(ANONYMOUS)
}

/// The reading with the shortest name.
pub fn claim(path: &str) -> Option<Claim> {
    static ANONYMOUS_ENTRY: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?s)^(()((?:LATE_)?)(anon_[0-9A-Za-z]{5}))_(.+)$"));
    // Only a name in Canvas's own lower case may hold `_`, or many a plain download would fit.
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?s)^(([^/_]*|[\w--\p{Lu}]+?)((?:_(?i:late))?)_([0-9]+))_((?:[0-9]+_|text\.|link\.).+)$",
        )
    });
    let found = ANONYMOUS_ENTRY.captures(path);
    from_parts(found.or_else(|| ENTRY.captures(path))?.extract().1)
}

/// The reading in which the first number ends the name, as in `team_1_501_9001_a.c`.
fn claim_with_numbered_name(path: &str) -> Option<Claim> {
    static ENTRY: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?s)^(([^/]+?_[0-9]+)()_([0-9]+))_(.+)$"));
    from_parts(ENTRY.captures(path)?.extract().1)
}

fn from_parts([label, name, late, id, rest]: [&str; 5]) -> Option<Claim> {
    let (serial, path) = match rest {
        "text.html" | "link.html" => (0, rest),
        _ => {
            let (serial, path) = rest.split_once('_')?;
            (serial.parse().ok()?, path)
        }
    };
    Some(Claim {
        id: id.into(),
        name: (!name.is_empty()).then(|| name.into()),
        label: label.into(),
        path: path.into(),
        marked_late: !late.is_empty(),
        serial,
        time: None,
    })
}

/// Reads the entries of one download.
pub struct Names<'a> {
    /// The ids in the gradebook, if there is one.
    known_ids: &'a HashSet<&'a str>,
}

impl<'a> Names<'a> {
    /// `None` if it is not Canvas's. Files such as `prova_2026_1_a.c` look so too, but share one
    /// number among several names.
    pub fn of_download<'p>(
        paths: impl Iterator<Item = &'p str>,
        known_ids: &'a HashSet<&'a str>,
    ) -> Option<Self> {
        let reader = Self { known_ids };
        let (mut names, mut balance) = (HashMap::new(), 0i64);
        for claim in paths.map(|path| reader.claim(path)) {
            balance += if claim.is_some() { 1 } else { -1 };
            if let Some(claim) = claim
                && *names.entry(claim.id).or_insert(claim.name.clone()) != claim.name
            {
                return None;
            }
        }
        (balance >= 0 && !names.is_empty()).then_some(reader)
    }

    /// Of three numbers in a row, the first may end the name, or the last start the file's.
    pub fn claim(&self, path: &str) -> Option<Claim> {
        let short = claim(path)?;
        let follows_short = |long: &Claim| long.name.as_ref() == Some(&short.label);
        let Some(long) = claim_with_numbered_name(path).filter(follows_short) else {
            return Some(short);
        };
        let is_known = |claim: &Claim| self.known_ids.contains(claim.id.as_str());
        let is_numbered = match is_known(&short) == is_known(&long) {
            // Groups are counted from 1, and a site has more files than users.
            true => short.id.len() <= 2 && long.id.len() > 2 && long.serial > short.serial,
            false => is_known(&long),
        };
        Some(if is_numbered { long } else { short })
    }
}

/// Canvas turns a second `Main.java` into `Main-1.java`. Gives the first name back.
pub fn without_count(name: &str) -> Option<String> {
    static COUNTED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^([^/]+)-(?:[0-9]{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.[^./]+)$")
    });
    let (_, [stem, ending]) = COUNTED.captures(name)?.extract();
    Some([stem, ending].concat())
}

/// `es-1.c` beside `es-2.c` are two files, and `lab-1.c` may be named for an exercise.
pub fn undo_counts(entries: &mut Vec<(usize, Claim)>, matcher: &Matcher) -> Vec<Flag> {
    let mut flags = Vec::new();
    let mut versions: BTreeMap<String, Vec<(usize, Claim)>> = BTreeMap::new();
    for (index, claim) in entries.drain(..) {
        let first_name = without_count(&claim.path).filter(|name| {
            matcher
                .meaning(&claim.path)
                .is_none_or(|part| matcher.meaning(name) == Some(part))
        });
        let name = first_name.unwrap_or_else(|| claim.path.clone());
        versions.entry(name).or_default().push((index, claim));
    }
    for (name, mut files) in versions {
        let are_versions = files.len() == 1
            || name.ends_with(".java")
            || files.iter().any(|(_, claim)| claim.path == name);
        files.sort_by_key(|(_, claim)| claim.serial);
        let Some((index, newest)) = files.pop_if(|_| are_versions) else {
            entries.append(&mut files);
            continue;
        };
        for (_, old) in files {
            let message = msg!(
                "class-older-file",
                old = text::escape(old.path),
                new = text::escape(&newest.path)
            );
            flags.push(Topic::Attempts.flag(message));
        }
        entries.push((
            index,
            Claim {
                path: name,
                ..newest
            },
        ));
    }
    flags
}
