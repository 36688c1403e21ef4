//! What the name of a download's entry says. Each platform's own file reads its names.

use crate::archive::archive_stem;
use crate::submission::without_txt;
use jiff::civil::DateTime;
use regex::Regex;
use std::sync::LazyLock;

/// Whose an entry is, and what they called it.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Claim {
    pub id: String,
    pub name: Option<String>,
    /// The part of the entry's path that names the upload.
    pub label: String,
    /// Empty for the student's folder itself, and for Blackboard's receipt.
    pub path: String,
    pub time: Option<DateTime>,
    pub marked_late: bool,
    /// Canvas numbers files in the order in which they came.
    pub serial: u64,
}

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// A folder, an archive or a file, named for its student.
pub fn plain(path: &str) -> Claim {
    let (label, id, path) = match path.split_once('/') {
        Some((folder, rest)) => (folder, folder, rest),
        None => {
            let stem = archive_stem(path).or_else(|| Some(without_txt(path).rsplit_once('.')?.0));
            (path, stem.unwrap_or(path), path)
        }
    };
    Claim {
        id: id.into(),
        label: label.into(),
        path: path.into(),
        ..Claim::default()
    }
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

/// The longest start, ending in `separator`, that all the names share and none is spent on.
pub fn common_prefix<'a>(names: impl Iterator<Item = &'a str> + Clone, separator: char) -> &'a str {
    let first = names.clone().next().unwrap_or("");
    let mut prefixes = first.rmatch_indices(separator).map(|(at, _)| &first[..=at]);
    let is_shared = |prefix: &&str| {
        let mut names = names.clone();
        names.all(|name| name.starts_with(prefix) && name.len() > prefix.len())
    };
    prefixes.find(is_shared).unwrap_or("")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::intake::{blackboard, canvas, moodle};
    use crate::grading::plan::MoodleJoint;

    fn parts(claim: Claim) -> [String; 3] {
        [claim.id, claim.name.unwrap_or_default(), claim.path]
    }

    #[test]
    fn moodle_of_every_age() {
        for (path, joint) in [
            (
                "lab/A_1 B_12_assignsubmission_file/my_a.c",
                MoodleJoint::Folder,
            ),
            (
                "A_1 B_12_assignsubmission_file_/my_a.c",
                MoodleJoint::OldFolder,
            ),
            ("A_1 B_12_assignsubmission_file_my_a.c", MoodleJoint::Flat),
        ] {
            let (claim, found) = moodle::claim(path).unwrap();
            assert_eq!(
                (parts(claim), found),
                (["12", "A_1 B", "my_a.c"].map(Into::into), joint)
            );
        }
    }

    #[test]
    fn canvas_and_blackboard() {
        let late = canvas::claim("provaada_LATE_5_77_1_a.c").unwrap();
        assert!(late.marked_late);
        assert_eq!(parts(late), ["5", "provaada", "1_a.c"]);
        assert_eq!(canvas::claim("prova_5_textbook.c"), None);
        assert_eq!(canvas::without_count("Main-12.java").unwrap(), "Main.java");
        assert_eq!(canvas::without_count("lab-2026.c"), None);

        let attempt = blackboard::claim("Lab_2_a_b_attempt_2026-11-19-23-58-00_x.c").unwrap();
        assert_eq!(attempt.time.unwrap().to_string(), "2026-11-19T23:58:00");
        assert_eq!(parts(attempt), ["Lab_2_a_b", "", "x.c"]);
        assert_eq!(
            common_prefix(["Lab_2_a_b", "Lab_2_c"].into_iter(), '_'),
            "Lab_2_"
        );
    }
}

#[cfg(test)]
mod fuzzing {
    use super::*;
    use crate::grading::intake::{blackboard, brightspace, canvas, moodle};

    #[test]
    fn fuzz_download_names() {
        let seeds = [
            "Ada Esempio_12_assignsubmission_file_/lab/Main.java",
            "esempioada_LATE_12_345_Main-1.java",
            "Lab 2_ada_attempt_2026-11-19-23-58-00_main.c",
            "12-34 - Ada Esempio - Nov 18, 2026 926 PM/a.c",
            "lab2-ada/a.tar.gz\nlab2-bea/b.c\nName: Ada Esempio (ada)",
        ];
        crate::fuzz::fuzz_text(&seeds, |name| {
            drop((moodle::claim(name), blackboard::claim(name), plain(name)));
            drop((canvas::claim(name), brightspace::claim(name)));
            drop((canvas::without_count(name), blackboard::receipt(name)));
            assert!(name.starts_with(common_prefix(name.lines(), '-')));
        });
    }
}
