//! Blackboard, whose downloads have names like `Title_user_attempt_2026-11-19-23-58-00_a.c`.

use super::entry::{Entry, Layout, Listing, Recognised, common_prefix, pattern};
use super::interface::Platform;
use crate::archive::DownloadArchive;
use crate::text;
use jiff::civil::DateTime;
use regex::Regex;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

/// The third group is `attempt`, in the instructor's language.
static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)^(([^/]+?)_([^/_0-9]+)_([0-9]{4}(?:-[0-9]{2}){5}))(_.+|\.txt)$")
});

pub struct Blackboard;

impl Platform for Blackboard {
    fn name(&self) -> &'static str {
        "Blackboard"
    }

    fn recognise(&self, listing: &Listing) -> Option<Recognised> {
        let (wrapper, files) = listing.unwrapped();
        is_download(&files).then(|| {
            let mut found = listing.read(Layout::Platform(self.name().into()), wrapper, parse);
            name_users(listing.archive, &mut found.entries);
            found
        })
    }
}

/// The id is `<assignment>_<user>`: only the whole download shows where one ends.
pub fn parse(path: &str) -> Option<Entry> {
    let (_, [label, id, _, time, rest]) = ENTRY.captures(path)?.extract();
    Some(Entry {
        id: id.into(),
        label: label.into(),
        path: rest.strip_prefix('_').unwrap_or("").into(),
        time: Some(DateTime::strptime("%Y-%m-%d-%H-%M-%S", time).ok()?),
        ..Entry::default()
    })
}

/// Most entries must fit, and have one word for `attempt`: in `lab_ada_2026-…` it is a student.
fn is_download(paths: &[&str]) -> bool {
    let (mut words, mut others, mut fitting) = (HashSet::new(), HashSet::new(), 0);
    for path in paths {
        match ENTRY.captures(path).and_then(|found| found.get(3)) {
            Some(word) => {
                words.insert(word.as_str());
                fitting += 1;
            }
            None => _ = others.insert(path.split('/').next()),
        }
    }
    let is_known = words.contains("attempt") || words.contains("tentativo");
    is_known || (words.len() == 1 && fitting >= others.len())
}

/// The name and the user in a receipt's first line, `Name: Ada Prova (aprova)`.
pub fn receipt(text: &str) -> Option<(String, String)> {
    let (_, person) = text.lines().next()?.split_once(':')?;
    let (name, user) = person.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim().into(), user.into()))
}

/// Takes the assignment's title off each id, and the names from the receipts.
fn name_users(archive: &DownloadArchive, entries: &mut [Entry]) {
    let mut people = HashMap::new();
    for entry in entries.iter().filter(|entry| entry.path.is_empty()) {
        if let Ok(read) = archive.gather(&[(entry.index, "receipt".into())])
            && let Some(bytes) = read.files.values().next()
            && let Some((name, user)) = receipt(&text::decode(bytes).0)
            && !user.is_empty()
            && entry.id.ends_with(&format!("_{user}"))
        {
            people.insert(entry.id.clone(), (name, user));
        }
    }
    let title = common_prefix(entries.iter().map(|entry| entry.id.as_str()), '_').len();
    for entry in entries {
        (entry.name, entry.id) = match people.get(&entry.id) {
            Some((name, user)) => (Some(name.clone()), user.clone()),
            None => (None, entry.id[title..].to_owned()),
        };
    }
}
