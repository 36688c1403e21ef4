//! Recognising a download's layout, and sorting its entries by uploader.

use super::download::{Content, Download, Upload, Uploader};
use super::matching::Matcher;
use super::names::{self, Claim, common_prefix};
use crate::archive::{Shelf, archive_stem, is_litter};
use crate::class::error::{ClassError, Result, refuse};
use crate::class::people::Person;
use crate::class::plan::{Layout, MoodleJoint, Topic};
use crate::model::msg;
use crate::text;
use jiff::tz::TimeZone;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

/// At the top of a plain download, such a file is the instructor's and not a student's.
const PAPERWORK: [&str; 10] = [
    "csv", "tsv", "xlsx", "ods", "md", "txt", "json", "toml", "yml", "html",
];

/// Entries by their index in the shelf. One that no claim fits has `None`.
type Claims = Vec<(usize, Option<Claim>)>;

pub fn open(path: &Path, matcher: &Matcher, zone: &TimeZone) -> Result<Download> {
    let mut shelf = Shelf::open(path).map_err(ClassError::Download)?;
    let is_archive = path.is_file();
    let (mut layout, mut claims) = recognise(&shelf, is_archive, matcher);
    // A download may have been packed once more, or be all that its folder holds.
    if let (Layout::Plain, [(index, Some(only))]) = (layout, claims.as_slice())
        && only.label == only.path
        && let Ok(inner) = shelf.open_inner(*index)
    {
        let found = recognise(&inner, true, matcher);
        let is_folder = |(_, claim): &(usize, Option<Claim>)| {
            claim.as_ref().is_none_or(|claim| claim.label != claim.path)
        };
        if found.0 != Layout::Plain || (is_archive && found.1.iter().all(is_folder)) {
            (shelf, (layout, claims)) = (inner, found);
        }
    }
    let shelf = Arc::new(shelf);
    let paths: Vec<&str> = shelf.paths().collect();
    let (mut flags, mut has_strays) = (Vec::new(), false);
    let mut sorted: BTreeMap<String, BTreeMap<_, Vec<(usize, Claim)>>> = BTreeMap::new();
    for (index, claim) in claims {
        match (claim, shelf.refusal(index)) {
            (Some(claim), _) => {
                let uploads = sorted.entry(claim.id.clone()).or_default();
                uploads.entry(claim.time).or_default().push((index, claim));
            }
            (None, Some(refusal)) => {
                has_strays = true;
                flags.push(Topic::Unread.flag(refusal.clone()));
            }
            (None, None) if paths[index].ends_with('/') => {}
            (None, None) => {
                has_strays |= !is_paperwork(paths[index], matcher);
                let name = text::escape(paths[index]);
                flags.push(Topic::Unmatched.flag(msg!("class-stray-file", name = name)));
            }
        }
    }
    if sorted.is_empty() {
        refuse!("{} holds no submissions", path.display());
    }
    if layout == Layout::Plain && sorted.keys().all(|id| matcher.is_exercise(id)) {
        refuse!(
            "{} is sorted by exercise, not by student; give the folder of one exercise, or a manifest",
            path.display()
        );
    }
    let reader = Reader {
        shelf: &shelf,
        layout,
        matcher,
        zone,
    };
    let uploaders = sorted
        .into_values()
        .map(|uploads| reader.uploader(uploads.into_values()));
    Ok(Download {
        layout,
        uploaders: uploaders.collect(),
        has_strays,
        flags,
    })
}

fn recognise(shelf: &Shelf, is_archive: bool, matcher: &Matcher) -> (Layout, Claims) {
    let is_kept = |path: &str| !path.split('/').next().is_some_and(is_litter);
    let entries: Vec<(usize, &str)> = shelf
        .paths()
        .enumerate()
        .filter(|(_, path)| is_kept(path))
        .collect();
    let is_file = |(index, path): &&(usize, &str)| {
        shelf.refusal(*index).is_none()
            && path
                .rsplit('/')
                .next()
                .is_some_and(|name| !name.is_empty() && !is_litter(name))
    };
    let files = entries.iter().filter(is_file).map(|(_, path)| *path);
    let claims = |prefix: &str, read: &dyn Fn(&str) -> Option<Claim>| -> Claims {
        let inner = |&(index, path): &(usize, &str)| match path.strip_prefix(prefix) {
            Some(inner) if !is_kept(inner) => None,
            Some("" | "/") | None => Some((index, None)),
            Some(inner) => Some((index, read(inner))),
        };
        entries.iter().filter_map(inner).collect()
    };
    if let Some(joint) = moodle_joint(files.clone(), matcher) {
        return (
            Layout::Moodle { joint },
            claims("", &|path| Some(names::moodle(path)?.0)),
        );
    }
    let wrapper = common_prefix(files.clone(), '/');
    let inner = files.clone().map(|path| &path[wrapper.len()..]);
    if inner.clone().any(|path| names::blackboard(path).is_some()) {
        return (
            Layout::Blackboard,
            blackboard_users(shelf, claims(wrapper, &names::blackboard)),
        );
    }
    if is_canvas(inner) {
        return (Layout::Canvas, claims(wrapper, &names::canvas));
    }
    let everything = entries
        .iter()
        .map(|(_, path)| *path)
        .filter(|path| !matches!(*path, "" | "/"));
    let wrapper = if is_archive {
        class_folder(wrapper, everything, matcher)
    } else {
        ""
    };
    let mut claims = claims(wrapper, &|path| {
        let is_stray = is_paperwork(path, matcher) && !path.contains('/');
        (!is_stray).then(|| names::plain(path))
    });
    let layout = if strip_repository_prefix(&mut claims) {
        Layout::Repositories
    } else {
        Layout::Plain
    };
    (layout, claims)
}

fn is_paperwork(path: &str, matcher: &Matcher) -> bool {
    let ending = path
        .rsplit_once('.')
        .map(|(_, ending)| ending.to_lowercase());
    ending.is_some_and(|ending| PAPERWORK.contains(&ending.as_str())) && !matcher.is_source(path)
}

/// One student's copy of a Moodle folder does not make the whole download Moodle's.
fn moodle_joint<'a>(
    files: impl Iterator<Item = &'a str>,
    matcher: &Matcher,
) -> Option<MoodleJoint> {
    let (mut joint, mut uploads, mut others) = (None, BTreeSet::new(), BTreeSet::new());
    let paths: Vec<&str> = files.collect();
    let wrapper = common_prefix(paths.iter().copied(), '/');
    for path in paths {
        if let Some((claim, found)) = names::moodle(path) {
            joint.get_or_insert(found);
            uploads.insert(claim.id);
        } else if !is_paperwork(path, matcher) {
            others.insert(path[wrapper.len()..].split('/').next());
        }
    }
    joint.filter(|_| uploads.len() >= others.len())
}

/// The folders that were packed with the class: as much of `wrapper` as every entry lies in.
/// If what they hold looks like one program, the class has one student, and a folder is theirs.
fn class_folder<'a>(
    wrapper: &'a str,
    paths: impl Iterator<Item = &'a str> + Clone,
    matcher: &Matcher,
) -> &'a str {
    let mut prefixes = wrapper.rmatch_indices('/').map(|(at, _)| &wrapper[..=at]);
    let holds_all = |prefix: &&str| {
        let mut paths = paths.clone();
        paths.all(|path| path.starts_with(prefix) || prefix.starts_with(path))
    };
    let folder = prefixes.find(holds_all).unwrap_or("");
    let is_programs =
        |name: &str| matcher.is_exercise(name) || ["main", "src"].contains(&&*name.to_lowercase());
    let inner = paths
        .filter_map(|path| path.strip_prefix(folder))
        .filter(|path| !path.is_empty() && !is_litter(path));
    let ids: BTreeSet<String> = inner.map(|path| names::plain(path).id).collect();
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

/// Files such as `prova_2026_1_a.c` look like Canvas's too, but share one number among several names.
fn is_canvas<'a>(paths: impl Iterator<Item = &'a str>) -> bool {
    let (mut names, mut balance) = (HashMap::new(), 0i64);
    for claim in paths.map(names::canvas) {
        balance += if claim.is_some() { 1 } else { -1 };
        if let Some(claim) = claim
            && *names.entry(claim.id).or_insert(claim.name.clone()) != claim.name
        {
            return false;
        }
    }
    balance >= 0 && !names.is_empty()
}

/// Takes the assignment's title off each id, and the names from the receipts.
fn blackboard_users(shelf: &Shelf, mut claims: Claims) -> Claims {
    let mut people = HashMap::new();
    for (index, claim) in &claims {
        if let Some(claim) = claim.as_ref().filter(|claim| claim.path.is_empty())
            && let Ok(receipt) = shelf.gather(&[(*index, "receipt".into())])
            && let Some(bytes) = receipt.files.values().next()
            && let Some((name, user)) = names::blackboard_receipt(&text::decode(bytes).0)
            && !user.is_empty()
            && claim.id.ends_with(&format!("_{user}"))
        {
            people.insert(claim.id.clone(), (name, user));
        }
    }
    let ids = claims
        .iter()
        .filter_map(|(_, claim)| Some(claim.as_ref()?.id.as_str()));
    let title = common_prefix(ids, '_').len();
    for claim in claims.iter_mut().filter_map(|(_, claim)| claim.as_mut()) {
        (claim.name, claim.id) = match people.get(&claim.id) {
            Some((name, user)) => (Some(name.clone()), user.clone()),
            None => (None, claim.id[title..].to_owned()),
        };
    }
    claims
}

/// Turns `lab2-ada` and `lab2-ugo` into `ada` and `ugo`, but leaves `student-1` as it is.
fn strip_repository_prefix(claims: &mut Claims) -> bool {
    let owned = || claims.iter().filter_map(|(_, claim)| claim.as_ref());
    let ids: BTreeSet<&str> = owned().map(|claim| claim.id.as_str()).collect();
    let prefix = common_prefix(ids.iter().copied(), '-').len();
    let is_user =
        |id: &&&str| id.len() > prefix + 1 && id[prefix..].starts_with(char::is_alphabetic);
    let are_folders = owned().all(|claim| claim.label == claim.id);
    if prefix == 0
        || ids.len() < 2
        || !are_folders
        || 2 * ids.iter().filter(is_user).count() <= ids.len()
    {
        return false;
    }
    for claim in claims.iter_mut().filter_map(|(_, claim)| claim.as_mut()) {
        claim.id.drain(..prefix);
    }
    true
}

struct Reader<'a> {
    shelf: &'a Arc<Shelf>,
    layout: Layout,
    matcher: &'a Matcher,
    zone: &'a TimeZone,
}

impl Reader<'_> {
    fn uploader(&self, uploads: impl Iterator<Item = Vec<(usize, Claim)>>) -> Uploader {
        let mut uploader = Uploader::default();
        for mut entries in uploads {
            let Some((_, first)) = entries.first().cloned() else {
                continue;
            };
            if self.layout == Layout::Canvas {
                self.undo_canvas_counts(&mut entries, &mut uploader);
            }
            let is_plain = self.layout == Layout::Plain;
            let own_folder = archive_stem(&first.label)
                .filter(|_| is_plain)
                .map(str::to_owned);
            let marked_late = entries.iter().any(|(_, claim)| claim.marked_late);
            let picks = entries.into_iter().filter_map(|(index, claim)| {
                let is_refused = self.shelf.refusal(index).is_some();
                (is_refused || !(claim.path.is_empty() || claim.path.ends_with('/')))
                    .then_some((index, claim.path))
            });
            let shelf = Arc::clone(self.shelf);
            uploader.uploads.push(Upload {
                label: first.label.clone(),
                time: first
                    .time
                    .and_then(|time| self.zone.to_timestamp(time).ok()),
                marked_late,
                part: None,
                content: Arc::new(Content::Entries {
                    shelf,
                    picks: picks.collect(),
                    own_folder,
                }),
            });
            uploader.participant =
                matches!(self.layout, Layout::Moodle { .. }).then(|| first.id.clone());
            let alias = match self.layout {
                Layout::Repositories => Some(first.label),
                Layout::Plain => student_number(&first.id),
                _ => None,
            };
            let ids = [first.id].into_iter().chain(alias).collect();
            uploader.person = Person {
                ids,
                name: first.name,
            };
        }
        uploader
    }

    /// `es-1.c` beside `es-2.c` are two files, and `lab-1.c` may be named for an exercise.
    fn undo_canvas_counts(&self, entries: &mut Vec<(usize, Claim)>, uploader: &mut Uploader) {
        let mut versions: BTreeMap<String, Vec<(usize, Claim)>> = BTreeMap::new();
        for (index, claim) in entries.drain(..) {
            let first_name = names::without_canvas_count(&claim.path).filter(|name| {
                self.matcher
                    .meaning(&claim.path)
                    .is_none_or(|part| self.matcher.meaning(name) == Some(part))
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
                uploader.flags.push(Topic::Attempts.flag(message));
            }
            entries.push((
                index,
                Claim {
                    path: name,
                    ..newest
                },
            ));
        }
    }
}

/// The number in a folder's name such as `prova_123456`.
fn student_number(name: &str) -> Option<String> {
    let mut numbers = name
        .split(|c: char| !c.is_ascii_digit())
        .filter(|run| run.len() >= 5);
    let only = numbers
        .next()
        .filter(|number| *number != name && numbers.next().is_none());
    only.map(str::to_owned)
}
