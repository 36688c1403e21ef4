//! Recognising a download's layout, and sorting its entries by uploader.

use super::download::{Content, Download, Upload, Uploader};
use super::names::{self, Claim, common_prefix};
use super::{blackboard, brightspace, canvas, moodle};
use crate::archive::{DownloadArchive, archive_stem, is_litter};
use crate::grading::error::{ClassError, Result, refuse};
use crate::grading::people::Person;
use crate::grading::plan::{Hold, HoldCause, Layout, Topic};
use crate::model::msg;
use crate::platform::Matcher;
use crate::text;
use jiff::tz::TimeZone;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;
use std::sync::Arc;

/// At the top of a plain download, such a file is the instructor's and not a student's.
const PAPERWORK: [&str; 10] = [
    "csv", "tsv", "xlsx", "ods", "md", "txt", "json", "toml", "yml", "html",
];

/// Entries by their index in the archive. One that no claim fits has `None`.
pub type Claims = Vec<(usize, Option<Claim>)>;

/// `known_ids` are the gradebook's, and decide how a name with several numbers is read.
pub fn open(
    path: &Path,
    matcher: &Matcher,
    zone: &TimeZone,
    known_ids: &HashSet<&str>,
) -> Result<Download> {
    let mut archive = DownloadArchive::open(path).map_err(ClassError::Download)?;
    let is_archive = path.is_file();
    let (mut layout, mut claims) = recognise(&archive, is_archive, matcher, known_ids);
    // A download may have been packed once more, or be all that its folder holds.
    if let (Layout::Plain, [(index, Some(only))]) = (layout, claims.as_slice())
        && only.label == only.path
        && let Ok(inner) = archive.open_inner(*index)
    {
        let found = recognise(&inner, true, matcher, known_ids);
        let is_folder = |(_, claim): &(usize, Option<Claim>)| {
            claim.as_ref().is_none_or(|claim| claim.label != claim.path)
        };
        if found.0 != Layout::Plain || (is_archive && found.1.iter().all(is_folder)) {
            (archive, (layout, claims)) = (inner, found);
        }
    }
    let archive = Arc::new(archive);
    let paths: Vec<&str> = archive.paths().collect();
    let (mut flags, mut has_strays) = (Vec::new(), false);
    let mut sorted: BTreeMap<String, BTreeMap<_, Vec<(usize, Claim)>>> = BTreeMap::new();
    for (index, claim) in claims {
        match (claim, archive.refusal(index)) {
            (Some(claim), _) => {
                let uploads = sorted.entry(claim.id.clone()).or_default();
                uploads.entry(claim.time).or_default().push((index, claim));
            }
            (None, Some(refusal)) => {
                has_strays = true;
                flags.push(Topic::Unread.flag(refusal.clone()));
            }
            (None, None) if paths[index].ends_with('/') => {}
            (None, None) if layout == Layout::Brightspace && brightspace::is_list(paths[index]) => {
            }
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
    if layout == Layout::Canvas && sorted.keys().any(|id| canvas::is_anonymous(id)) {
        flags.push(Topic::Gradebook.flag(msg!("canvas-anonymous")));
    }
    let reader = Reader {
        archive: &archive,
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

fn recognise(
    archive: &DownloadArchive,
    is_archive: bool,
    matcher: &Matcher,
    known_ids: &HashSet<&str>,
) -> (Layout, Claims) {
    let is_kept = |path: &str| !path.split('/').next().is_some_and(is_litter);
    let entries: Vec<(usize, &str)> = archive
        .paths()
        .enumerate()
        .filter(|(_, path)| is_kept(path))
        .collect();
    let is_file = |(index, path): &&(usize, &str)| {
        archive.refusal(*index).is_none()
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
    let moodle_claim = |path: &str| Some(moodle::claim(path)?.0);
    if are_most(files.clone(), matcher, moodle_claim)
        && let Some((_, joint)) = files.clone().find_map(moodle::claim)
    {
        let mut claims = claims("", &moodle_claim);
        moodle::forget_blind_names(&mut claims);
        return (Layout::Moodle { joint }, claims);
    }
    if are_most(files.clone(), matcher, brightspace::claim)
        && brightspace::are_dates_read(files.clone())
    {
        return (Layout::Brightspace, claims("", &brightspace::claim));
    }
    let wrapper = common_prefix(files.clone(), '/');
    let inner = files.clone().map(|path| &path[wrapper.len()..]);
    if blackboard::is_download(inner.clone()) {
        let claims = claims(wrapper, &blackboard::claim);
        return (Layout::Blackboard, blackboard::name_users(archive, claims));
    }
    if let Some(names) = canvas::Names::of_download(inner, known_ids) {
        return (Layout::Canvas, claims(wrapper, &|path| names.claim(path)));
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

/// Whether most uploads are named as `read` expects. One student's copy of a platform's folder
/// does not make the whole download that platform's.
fn are_most<'a>(
    files: impl Iterator<Item = &'a str> + Clone,
    matcher: &Matcher,
    read: impl Fn(&str) -> Option<Claim>,
) -> bool {
    let (mut uploads, mut others) = (BTreeSet::new(), BTreeSet::new());
    let wrapper = common_prefix(files.clone(), '/');
    for path in files {
        if let Some(claim) = read(path) {
            uploads.insert(claim.id);
        } else if !is_paperwork(path, matcher) {
            others.insert(path[wrapper.len()..].split('/').next());
        }
    }
    uploads.len() >= others.len().max(1)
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
    archive: &'a Arc<DownloadArchive>,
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
                uploader
                    .flags
                    .extend(canvas::undo_counts(&mut entries, self.matcher));
            }
            let is_plain = self.layout == Layout::Plain;
            if is_plain && names::looks_like_a_platforms(&first.id) {
                uploader.holds.push(Hold {
                    part: None,
                    cause: HoldCause::Owner,
                    message: msg!("platform-unknown-names"),
                });
            }
            let own_folder = archive_stem(&first.label)
                .filter(|_| is_plain)
                .map(str::to_owned);
            let marked_late = entries.iter().any(|(_, claim)| claim.marked_late);
            let picks = entries.into_iter().filter_map(|(index, claim)| {
                let is_refused = self.archive.refusal(index).is_some();
                (is_refused || !(claim.path.is_empty() || claim.path.ends_with('/')))
                    .then_some((index, claim.path))
            });
            let archive = Arc::clone(self.archive);
            uploader.uploads.push(Upload {
                label: first.label.clone(),
                time: first
                    .time
                    .and_then(|time| self.zone.to_timestamp(time).ok()),
                marked_late,
                part: None,
                content: Arc::new(Content::Entries {
                    archive,
                    picks: picks.collect(),
                    own_folder,
                }),
            });
            if let Layout::Moodle { .. } = self.layout {
                uploader.participant = moodle::number(&first);
            }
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
