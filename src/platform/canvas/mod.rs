//! Canvas, whose downloads have names like `name[_LATE]_<user id>_<attachment id>_a.c`.
//!
//! A group's upload has the group's name and one member's id. Under anonymous grading there is no
//! name, and the id reads `anon_qW3xZ`.

mod export;

use super::entry::{Entry, Layout, Listing, Recognised, pattern};
use super::interface::{GradebookFormat, GroupUploads, Platform};
use super::matching::ExerciseMatcher;
use crate::model::{Flag, Topic, msg};
use crate::text;
use regex::Regex;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

pub struct Canvas;

impl Platform for Canvas {
    fn name(&self) -> &'static str {
        "Canvas"
    }

    /// Files such as `prova_2026_1_a.c` look like Canvas's, but share one number among several names.
    fn recognise(&self, listing: &Listing) -> Option<Recognised> {
        let parse = |path: &str| parse_either_way(path, listing.known_ids);
        let (wrapper, files) = listing.unwrapped();
        let (mut names, mut fitting) = (HashMap::new(), 0);
        for entry in files.iter().copied().filter_map(parse) {
            fitting += 1;
            if *names.entry(entry.id).or_insert(entry.name.clone()) != entry.name {
                return None;
            }
        }
        (fitting > 0 && 2 * fitting >= files.len()).then(|| {
            let mut found = listing.read(Layout::Platform(self.name().into()), wrapper, parse);
            if found.entries.iter().any(|one| one.id.starts_with("anon_")) {
                let flag = Topic::Gradebook.flag(msg!("canvas-anonymous"));
                found.flags.push(flag);
            }
            found
        })
    }

    fn marks_lateness(&self) -> bool {
        true
    }

    fn restore_names(&self, upload: &mut Vec<Entry>, matcher: &ExerciseMatcher) -> Vec<Flag> {
        undo_counts(upload, matcher)
    }

    fn gradebook(&self) -> Option<&'static GradebookFormat> {
        Some(&GradebookFormat {
            description: "Canvas gradebook export",
            is_header: export::is_header,
            read: export::read,
            group_uploads: GroupUploads::UnderOneMember,
            upload_advice: |has_late_policy| has_late_policy.then(|| msg!("canvas-late-policy")),
        })
    }
}

/// The reading with the shortest name.
pub fn parse(path: &str) -> Option<Entry> {
    static ANONYMOUS_ENTRY: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?s)^(()((?:LATE_)?)(anon_[0-9A-Za-z]{5}))_(.+)$"));
    // Only a name in Canvas's own lower case may hold `_`, or many a plain download would fit.
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?s)^(([^/_]*|[\w--\p{Lu}]+?)((?:_(?i:late))?)_([0-9]+))_((?:[0-9]+_|text\.|link\.).+)$",
        )
    });
    let found = ANONYMOUS_ENTRY.captures(path);
    from_captures(found.or_else(|| ENTRY.captures(path))?.extract().1)
}

/// The reading in which the first number ends the name, as in `team_1_501_9001_a.c`.
fn parse_with_numbered_name(path: &str) -> Option<Entry> {
    static ENTRY: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?s)^(([^/]+?_[0-9]+)()_([0-9]+))_(.+)$"));
    from_captures(ENTRY.captures(path)?.extract().1)
}

fn from_captures([label, name, late, id, rest]: [&str; 5]) -> Option<Entry> {
    let (serial, path) = match rest {
        "text.html" | "link.html" => (0, rest),
        _ => {
            let (serial, path) = rest.split_once('_')?;
            (serial.parse().ok()?, path)
        }
    };
    Some(Entry {
        id: id.into(),
        name: (!name.is_empty()).then(|| name.into()),
        label: label.into(),
        path: path.into(),
        marked_late: !late.is_empty(),
        serial,
        ..Entry::default()
    })
}

/// Of three numbers in a row, the first may end the name, or the last start the file's.
fn parse_either_way(path: &str, known_ids: &HashSet<&str>) -> Option<Entry> {
    let short = parse(path)?;
    let follows_short = |long: &Entry| long.name.as_ref() == Some(&short.label);
    let Some(long) = parse_with_numbered_name(path).filter(follows_short) else {
        return Some(short);
    };
    let is_known = |entry: &Entry| known_ids.contains(entry.id.as_str());
    let is_numbered = match is_known(&short) == is_known(&long) {
        // Groups are counted from 1, and a site has more files than users.
        true => short.id.len() <= 2 && long.id.len() > 2 && long.serial > short.serial,
        false => is_known(&long),
    };
    Some(if is_numbered { long } else { short })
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
fn undo_counts(entries: &mut Vec<Entry>, matcher: &ExerciseMatcher) -> Vec<Flag> {
    let mut flags = Vec::new();
    let mut versions: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    for entry in entries.drain(..) {
        let first_name = without_count(&entry.path).filter(|name| {
            let meant = matcher.meaning(&entry.path);
            meant.is_none() || meant == matcher.meaning(name)
        });
        let name = first_name.unwrap_or_else(|| entry.path.clone());
        versions.entry(name).or_default().push(entry);
    }
    for (path, mut files) in versions {
        let are_versions = files.len() == 1
            || path.ends_with(".java")
            || files.iter().any(|file| file.path == path);
        files.sort_by_key(|file| file.serial);
        let Some(newest) = files.pop_if(|_| are_versions) else {
            entries.append(&mut files);
            continue;
        };
        for older in files {
            let [old, new] = [&older.path, &newest.path].map(text::escape);
            flags.push(Topic::Attempts.flag(msg!("class-older-file", old = old, new = new)));
        }
        entries.push(Entry { path, ..newest });
    }
    flags
}
