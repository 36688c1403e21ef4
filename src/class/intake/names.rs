//! What each platform writes into the names of a download's entries.

use crate::archive::archive_stem;
use crate::class::plan::MoodleJoint;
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

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Sites alter what comes before the participant's number, so it is read from the marker back.
pub fn moodle(path: &str) -> Option<(Claim, MoodleJoint)> {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?s)(?:^|/)(([^/]*?)_([0-9]+)_assignsubmission_[a-z0-9]+)(_/|/|_|$)(.*)$")
    });
    let (_, [label, name, id, joint, path]) = ENTRY.captures(path)?.extract();
    let is_blind = matches!(name.trim(), "" | "Participant" | "Partecipante");
    let claim = Claim {
        id: id.into(),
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

pub fn canvas(path: &str) -> Option<Claim> {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?s)^(([^/_]*)((?:_(?i:late))?)_([0-9]+))_((?:[0-9]+_)|text|link)(.+)$")
    });
    let (_, [label, name, late, id, serial, rest]) = ENTRY.captures(path)?.extract();
    let number = serial.trim_end_matches('_').parse().ok();
    let path = match number {
        Some(_) => rest.to_owned(),
        None if rest == ".html" => format!("{serial}{rest}"),
        None => return None,
    };
    Some(Claim {
        id: id.into(),
        name: (!name.is_empty()).then(|| name.into()),
        label: label.into(),
        path,
        marked_late: !late.is_empty(),
        serial: number.unwrap_or(0),
        time: None,
    })
}

/// Canvas turns a second `Main.java` into `Main-1.java`. Gives the first name back.
pub fn without_canvas_count(name: &str) -> Option<String> {
    static COUNTED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^([^/]+)-(?:[0-9]{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.[^./]+)$")
    });
    let (_, [stem, ending]) = COUNTED.captures(name)?.extract();
    Some([stem, ending].concat())
}

/// The id is `<assignment>_<user>`: only the whole download shows where one ends.
pub fn blackboard(path: &str) -> Option<Claim> {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?s)^(([^/]+?)_(?:attempt|tentativo)_([0-9]{4}(?:-[0-9]{2}){5}))(_.+|\.txt)$")
    });
    let (_, [label, id, time, rest]) = ENTRY.captures(path)?.extract();
    Some(Claim {
        id: id.into(),
        label: label.into(),
        path: rest.strip_prefix('_').unwrap_or("").into(),
        time: Some(DateTime::strptime("%Y-%m-%d-%H-%M-%S", time).ok()?),
        ..Claim::default()
    })
}

/// The name and the user in a receipt's first line, `Name: Ada Prova (aprova)`.
pub fn blackboard_receipt(text: &str) -> Option<(String, String)> {
    let (_, person) = text.lines().next()?.split_once(':')?;
    let (name, user) = person.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim().into(), user.into()))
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
            let (claim, found) = moodle(path).unwrap();
            assert_eq!(
                (parts(claim), found),
                (["12", "A_1 B", "my_a.c"].map(Into::into), joint)
            );
        }
    }

    #[test]
    fn canvas_and_blackboard() {
        let late = canvas("provaada_LATE_5_77_1_a.c").unwrap();
        assert!(late.marked_late);
        assert_eq!(parts(late), ["5", "provaada", "1_a.c"]);
        assert_eq!(canvas("prova_5_textbook.c"), None);
        assert_eq!(without_canvas_count("Main-12.java").unwrap(), "Main.java");
        assert_eq!(without_canvas_count("lab-2026.c"), None);

        let attempt = blackboard("Lab_2_a_b_attempt_2026-11-19-23-58-00_x.c").unwrap();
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

    #[test]
    fn fuzz_download_names() {
        let seeds = [
            "Ada Esempio_12_assignsubmission_file_/lab/Main.java",
            "esempioada_LATE_12_345_Main-1.java",
            "Lab 2_ada_attempt_2026-11-19-23-58-00_main.c",
            "lab2-ada/a.tar.gz\nlab2-bea/b.c\nName: Ada Esempio (ada)",
        ];
        crate::fuzz::fuzz_text(&seeds, |name| {
            drop((moodle(name), canvas(name), blackboard(name), plain(name)));
            drop((without_canvas_count(name), blackboard_receipt(name)));
            assert!(name.starts_with(common_prefix(name.lines(), '-')));
        });
    }
}
