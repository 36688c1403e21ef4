//! A download that no platform made: a folder, an archive or a file for each student.

use super::entry::{Entry, Layout, Listing, Recognised, common_prefix, is_paperwork, pattern};
use crate::archive::{archive_stem, is_litter};
use crate::submission::without_txt;
use regex::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

pub fn recognise(listing: &Listing, is_packed: bool) -> Recognised {
    let wrapper = if is_packed { class_folder(listing) } else { "" };
    let mut found = listing.read(Layout::Plain, wrapper, |path| {
        let is_stray = is_paperwork(path, listing.matcher) && !path.contains('/');
        (!is_stray).then(|| parse(path))
    });
    if let Some(length) = repository_prefix(&found.entries) {
        found.layout = Layout::Repositories;
        for entry in &mut found.entries {
            entry.id.drain(..length);
            entry.other_id = Some(entry.label.clone());
        }
    }
    found
}

pub fn parse(path: &str) -> Entry {
    let (label, id, path) = match path.split_once('/') {
        Some((folder, rest)) => (folder, folder, rest),
        None => {
            let stem = archive_stem(path).or_else(|| Some(without_txt(path).rsplit_once('.')?.0));
            (path, stem.unwrap_or(path), path)
        }
    };
    Entry {
        id: id.into(),
        other_id: student_number(id),
        label: label.into(),
        path: path.into(),
        ..Entry::default()
    }
}

/// The number in a folder's name such as `prova_123456`.
fn student_number(name: &str) -> Option<String> {
    let runs = name.split(|c: char| !c.is_ascii_digit());
    let mut numbers = runs.filter(|run| run.len() >= 5);
    let first = numbers.next()?;
    (first != name && numbers.next().is_none()).then(|| first.to_owned())
}

/// Whether a name that was taken for a student's has what platforms add to the names of uploads.
pub fn looks_like_a_platforms(name: &str) -> bool {
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        let signs = [
            r"assignsubmission",
            r"^[0-9]+-[0-9]+ - ",
            r"_[0-9]{3,}_[0-9]{3,}_",
            r"_LATE_[0-9]+_",
            r"^(?:LATE_)?anon_[0-9A-Za-z]+_[0-9]+_",
            r"20[0-9]{2}[-_.][01][0-9][-_.][0-3][0-9][-_ T]+[0-2][0-9][-_.:h]?[0-5][0-9]",
        ];
        pattern(&signs.join("|"))
    });
    SIGNS.is_match(name)
}

/// The folders that were packed with the class: those that every entry lies in.
/// If what they hold looks like one program, the class has one student, and a folder is theirs.
fn class_folder<'a>(listing: &Listing<'a>) -> &'a str {
    let (wrapper, _) = listing.unwrapped();
    let paths = listing.paths().map(|(_, path)| path);
    let paths = paths.filter(|path| !matches!(*path, "" | "/"));
    let mut prefixes = wrapper.rmatch_indices('/').map(|(at, _)| &wrapper[..=at]);
    let holds_all = |prefix: &&str| {
        let mut paths = paths.clone();
        paths.all(|path| path.starts_with(prefix) || prefix.starts_with(path))
    };
    let folder = prefixes.find(holds_all).unwrap_or("");
    let is_programs = |name: &str| {
        listing.matcher.is_exercise(name) || ["main", "src"].contains(&&*name.to_lowercase())
    };
    let inner = paths
        .filter_map(|path| path.strip_prefix(folder))
        .filter(|path| !path.is_empty() && !is_litter(path));
    let ids: BTreeSet<String> = inner.map(|path| parse(path).id).collect();
    if ids.len() > 3 * ids.iter().filter(|id| is_programs(id)).count() && ids.len() > 1 {
        return folder;
    }
    let mut above = folder;
    for name in folder.split_inclusive('/').rev() {
        above = &above[..above.len() - name.len()];
        if !is_programs(name.trim_end_matches('/')) {
            return above;
        }
    }
    folder
}

/// The length of `lab2-` in `lab2-ada` and `lab2-ugo`. `student-1` and `student-2` have none.
fn repository_prefix(entries: &[Entry]) -> Option<usize> {
    let ids: BTreeSet<&str> = entries.iter().map(|entry| entry.id.as_str()).collect();
    let length = common_prefix(ids.iter().copied(), '-').len();
    let is_user =
        |id: &&&str| id.len() > length + 1 && id[length..].starts_with(char::is_alphabetic);
    let are_users = 2 * ids.iter().filter(is_user).count() > ids.len();
    let are_folders = entries.iter().all(|entry| entry.label == entry.id);
    (length > 0 && ids.len() > 1 && are_folders && are_users).then_some(length)
}
