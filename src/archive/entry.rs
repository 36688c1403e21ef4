//! An entry of a folder or an archive, and what its name says about it.

use crate::model::{MIB, Message, msg};
use crate::text;
use std::fmt::Display;
use unicode_normalization::UnicodeNormalization;

const ARCHIVE_ENDINGS: [&str; 12] = [
    ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".zip", ".tar", ".tgz", ".gz", ".7z", ".rar",
    ".bz2", ".xz",
];

/// Folders that tools fill, besides those whose name starts with a dot.
const TOOL_FOLDERS: [&str; 6] = [
    "node_modules",
    "venv",
    "site-packages",
    "__pycache__",
    "cmake-build-debug",
    "cmake-build-release",
];

const NAME_LIMIT: usize = 255;
const PATH_LIMIT: usize = 1024;

pub struct Entry {
    /// Relative, with `/` between its parts. A folder's ends in one.
    pub path: String,
    /// What the archive claims.
    pub size: u64,
    /// Why it is not to be read.
    pub refusal: Option<Message>,
}

impl Entry {
    pub fn file(name: &str, size: u64) -> Self {
        let name: String = name.replace('\\', "/").nfc().collect();
        let parts = || name.split('/').filter(|part| !matches!(*part, "" | "."));
        let on_a_drive = matches!(name.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'/', ..]);
        let shown = || text::clip(&name, 200);
        let is_absolute = name.starts_with('/') || on_a_drive;
        let refusal = if is_absolute || parts().any(|part| part == "..") {
            Some(msg!("archive-outside", name = shown()))
        } else if parts().next().is_none()
            || name.contains('\0')
            || name.len() > PATH_LIMIT
            || parts().any(|part| part.len() > NAME_LIMIT)
        {
            Some(msg!("archive-bad-name", name = shown()))
        } else {
            None
        };
        // The path is cut where it turns outward, so that a refusal stays with its student.
        let kept: Vec<&str> = parts()
            .take_while(|part| !is_absolute && *part != "..")
            .collect();
        let path = kept.join("/");
        Self {
            path,
            size,
            refusal,
        }
    }

    pub fn folder(name: &str) -> Self {
        Self {
            path: Self::file(name, 0).path + "/",
            size: 0,
            refusal: None,
        }
    }

    pub fn refused(name: &str, why: impl FnOnce(&str) -> Message) -> Self {
        let mut entry = Self::file(name, 0);
        entry.refusal = entry.refusal.or_else(|| Some(why(name)));
        entry
    }
}

/// An archive's name without its ending; `None` for any other file.
pub fn archive_stem(name: &str) -> Option<&str> {
    ARCHIVE_ENDINGS.iter().find_map(|ending| {
        let (stem, rest) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        rest.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

/// Whether an operating system or an editor left this file or folder behind.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.') || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini")
}

pub fn is_tool_folder(name: &str) -> bool {
    is_litter(name) || TOOL_FOLDERS.contains(&name)
}

/// What Cargo and Maven put in `target`, which may also be the name of a student's package.
pub fn is_build_output(folder: &str, name: &str) -> bool {
    let known = [
        "debug", "release", "classes", "doc", "site", "package", "tmp",
    ];
    folder == "target" && (known.contains(&name) || name.contains('-') || name.ends_with(".jar"))
}

pub fn is_in_tool_folder(path: &str) -> bool {
    let mut pairs = path.split('/').zip(path.split('/').skip(1));
    pairs.any(|(folder, name)| is_tool_folder(folder) || is_build_output(folder, name))
}

pub fn link(name: &str) -> Message {
    msg!("archive-link", name = text::escape(name))
}

pub fn special(name: &str) -> Message {
    msg!("archive-special", name = text::escape(name))
}

pub fn encrypted(name: &str) -> Message {
    msg!("archive-encrypted", name = text::escape(name))
}

pub fn large_file(name: &str, limit: u64) -> Message {
    let name = text::escape(name);
    msg!("archive-large-file", name = name, limit = limit / MIB)
}

pub fn unreadable(name: &str, cause: impl Display) -> Message {
    let (name, cause) = (text::escape(name), text::clip(cause.to_string(), 200));
    msg!("archive-unreadable", name = name, cause = cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_package_called_target_is_kept_and_what_a_build_left_there_is_not() {
        for own in [
            "target/ops.py",
            "src/game/target/Ring.java",
            "target/a/b.py",
        ] {
            assert!(!is_in_tool_folder(own), "{own}");
        }
        for left in [
            "target/debug/a.rs",
            "a/target/generated-sources/A.java",
            "target/lab.jar",
        ] {
            assert!(is_in_tool_folder(left), "{left}");
        }
    }
}
