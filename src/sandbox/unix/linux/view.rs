//! Which of the host's files a program may read: the system and its toolchain, less what is hidden.

use crate::disk;
use crate::disk::RealPath;
use crate::sandbox::unix::wire::SpawnRequest;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/libx32",
    "/nix/store",
    "/gnu/store",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/proc",
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
];
/// The rest of `/etc` stays out of sight: it holds passwords and tokens.
const ETC_PREFIXES: &[&str] = &[
    "alternatives",
    "ld.so.c",
    "ld-musl",
    "java",
    ".java",
    "python",
    "crypto-policies",
    "clang",
];

/// Which file a path named: a folder that is made again under one name is another folder.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FileId {
    device: u64,
    inode: u64,
}

impl FileId {
    fn of(path: &Path) -> io::Result<Self> {
        let status = fs::metadata(path)?;
        let (device, inode) = (status.dev(), status.ino());
        Ok(Self { device, inode })
    }
}

#[derive(Clone, PartialEq)]
pub struct Grant {
    pub path: PathBuf,
    file: FileId,
}

impl Grant {
    fn of(path: &OsString) -> io::Result<Self> {
        let path = PathBuf::from(path);
        let file = FileId::of(&path).map_err(disk::at(&path))?;
        Ok(Self { path, file })
    }
}

/// What one job may read beyond the system.
#[derive(PartialEq)]
pub struct Grants {
    pub toolchain: Vec<Grant>,
    pub program: Option<Grant>,
}

impl Grants {
    pub fn of(request: &SpawnRequest) -> io::Result<Self> {
        Ok(Self {
            toolchain: request.toolchain.iter().flat_map(Grant::of).collect(),
            program: request.program_folder.as_ref().map(Grant::of).transpose()?,
        })
    }

    pub fn all(&self) -> Vec<Grant> {
        self.toolchain
            .iter()
            .chain(&self.program)
            .cloned()
            .collect()
    }
}

#[derive(Debug, PartialEq)]
pub enum Rule {
    Show(FileId),
    Hide,
    /// A path that reaches a shown one through links.
    Symlink(PathBuf),
}

/// Rules by path, each folder before what it holds. The deepest rule over a path decides, and none
/// repeats the rule above it.
#[derive(PartialEq)]
pub struct View(pub Vec<(PathBuf, Rule)>);

impl View {
    pub fn new(hidden: &[PathBuf], granted: &[Grant]) -> Self {
        let mut rules = BTreeMap::new();
        // For one and the same path, the later rule wins: a toolchain's prefix may be the home.
        for grant in granted {
            show(&mut rules, &grant.path);
        }
        rules.extend(hidden.iter().map(|path| (path.clone(), Rule::Hide)));
        for path in SYSTEM.iter().map(PathBuf::from).chain(etc_entries()) {
            show(&mut rules, &path);
        }
        rules.remove(Path::new("/"));
        let mut kept: Vec<(PathBuf, Rule)> = Vec::new();
        for (path, rule) in rules {
            let above = kept.iter().rfind(|(folder, _)| path.starts_with(folder));
            let matters = match above.map(|(_, rule)| rule) {
                Some(Rule::Symlink(_)) => false,
                Some(Rule::Show(_)) => rule == Rule::Hide,
                Some(Rule::Hide) | None => rule != Rule::Hide,
            };
            if matters {
                kept.push((path, rule));
            }
        }
        Self(kept)
    }

    /// Landlock can only allow, so a folder that holds something hidden is allowed entry by entry.
    pub fn readable(&self) -> Vec<PathBuf> {
        let shown = self
            .0
            .iter()
            .filter(|(_, rule)| matches!(rule, Rule::Show(_)));
        let mut pending: Vec<_> = shown.map(|(path, _)| path.clone()).collect();
        let hidden = self.0.iter().filter(|(_, rule)| *rule == Rule::Hide);
        let mut readable = Vec::new();
        while let Some(path) = pending.pop() {
            match hidden.clone().find(|(hidden, _)| hidden.starts_with(&path)) {
                None => readable.push(path),
                Some((hidden, _)) if *hidden == path => {}
                Some(_) => pending.extend(entries(&path).filter(|entry| !entry.is_symlink())),
            }
        }
        readable
    }
}

fn show(rules: &mut BTreeMap<PathBuf, Rule>, path: &Path) {
    let Ok(real) = path.real_path() else {
        return;
    };
    if real != path && path.components().all(|part| part != Component::ParentDir) {
        rules.insert(path.components().collect(), Rule::Symlink(real.clone()));
    }
    if let Ok(file) = FileId::of(&real) {
        rules.insert(real, Rule::Show(file));
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    listing.map(|entry| entry.path())
}

fn etc_entries() -> impl Iterator<Item = PathBuf> {
    entries(Path::new("/etc")).filter(|path| {
        let name = disk::file_name(path);
        ETC_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether Landlock would allow each of `files`, given what is hidden and granted under one folder.
    fn readable<const N: usize>(hidden: &[&str], granted: &[&str], files: [&str; N]) -> [bool; N] {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().real_path().unwrap();
        for file in files {
            disk::write(&root.join(file), b"").unwrap();
        }
        std::os::unix::fs::symlink(root.join("opt/course"), root.join("opt/link")).unwrap();
        let hidden: Vec<_> = hidden.iter().map(|path| root.join(path)).collect();
        let grant = |path: &&str| Grant::of(&root.join(path).into()).unwrap();
        let granted: Vec<_> = granted.iter().map(grant).collect();
        let allowed = View::new(&hidden, &granted).readable();
        let reaches = |file, path: &PathBuf| root.join(file).starts_with(path.real_path().unwrap());
        files.map(|file| allowed.iter().any(|path| reaches(file, path)))
    }

    #[test]
    fn the_deepest_rule_decides() {
        let files = [
            "opt/gcc",
            "opt/course/key",
            "opt/course/sdk/java",
            "opt/course/sdk/key",
        ];
        let hidden = ["opt/course", "opt/course/sdk/key"];
        let seen = readable(&hidden, &["opt", "opt/course/sdk"], files);
        assert_eq!(seen, [true, false, true, false]);
    }

    #[test]
    fn a_hidden_folder_is_not_opened_by_granting_it_or_a_link_to_it() {
        let seen = readable(
            &["opt/course"],
            &["opt/course", "opt/link"],
            ["opt/course/key"],
        );
        assert_eq!(seen, [false]);
    }

    #[test]
    fn the_root_is_neither_granted_nor_hidden() {
        let whole = Grant::of(&"/".into()).unwrap();
        assert!(View::new(&[], &[whole]) == View::new(&[], &[]));
        assert!(View::new(&["/".into()], &[]) == View::new(&[], &[]));
    }
}
