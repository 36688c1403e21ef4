//! One line of a marker's file, and reading a file of them.

use super::action::Action;
use super::edit::Edit;
use crate::grading::decisions::Signature;
use crate::i18n::Locale;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

/// A new action, or a field that an older judge may not ignore, needs the next version.
const VERSION: u64 = 1;
pub const LONGEST_LINE: usize = 16 << 20;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    version: u64,
    pub id: String,
    pub by: String,
    pub at: Timestamp,
    #[serde(flatten)]
    pub action: Action,
    /// The item's maximum when it was given points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out_of: Option<f64>,
    #[serde(rename = "for", default, skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Target>,
    /// On a subject of the whole class.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<String>,
    /// The line before this one was cut off while it was written, and was never confirmed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub after_cut: bool,
}

/// A student, named so that any later run finds them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub id: String,
    #[serde(default)]
    pub name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// By exercise, what the marker saw: see `StudentAttempt::fingerprint`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub uploads: BTreeMap<String, String>,
    /// The fingerprints of the uploads that a waiver is for. `None` is for any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waived: Option<Vec<String>>,
    /// The decisions that this one replaces, confirms, or was made in spite of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<Edit>,
}

#[derive(Debug, Default)]
pub struct ParsedFile {
    pub records: Vec<Record>,
    /// The number of a last line that was cut off.
    pub cut_line: Option<usize>,
}

#[derive(Debug)]
pub struct BadLine {
    pub number: usize,
    pub problem: String,
}

impl Record {
    pub fn new(id: String, marker: &str, action: Action) -> Self {
        let now = Timestamp::now();
        Self {
            version: VERSION,
            id,
            by: marker.into(),
            at: Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now),
            action,
            out_of: None,
            targets: Vec::new(),
            replaces: Vec::new(),
            after_cut: false,
        }
    }

    pub fn signature(&self) -> Signature {
        Signature {
            decision: self.id.clone(),
            marker: self.by.clone(),
            time: self.at,
        }
    }

    /// The replacement character is escaped, so that in a file it can only mean a wrong encoding.
    pub(super) fn line(&self) -> serde_json::Result<String> {
        Ok(serde_json::to_string(self)?.replace('\u{fffd}', "\\ufffd") + "\n")
    }

    fn of(value: Value) -> Result<Self, String> {
        match value["version"].as_u64() {
            Some(VERSION) => {}
            Some(newer) if newer > VERSION => {
                return Err(format!(
                    "it has version {newer}, and this judge reads up to {VERSION}; use a newer judge"
                ));
            }
            _ => return Err(format!("it is no decision: it lacks \"version\":{VERSION}")),
        }
        // A misspelt key must not take the points back.
        if value["do"] == "points" && value.get("points").is_none() {
            return Err("missing field `points`".into());
        }
        let mut record: Self = serde_json::from_value(value).map_err(|why| why.to_string())?;
        if let Some(why) = record.action.objection() {
            return Err(Locale::new(Some("en")).say(&why));
        }
        if record.action.names_students() == record.targets.is_empty() {
            return Err(
                "`for` must name the students of a decision, and none for `undo` or `edit-comment`"
                    .into(),
            );
        }
        if let Action::Comment { comment, .. } = &mut record.action
            && comment.is_empty()
        {
            comment.clone_from(&record.id);
        }
        Ok(record)
    }
}

/// A line that ends too soon is passed over only where a write can have stopped: at the end, or
/// before a record that says so. Anywhere else it was once a decision, which must not go unnoticed.
pub fn parse(bytes: &[u8]) -> Result<ParsedFile, BadLine> {
    let mut file = ParsedFile::default();
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    for (line, number) in text.split('\n').zip(1..) {
        let bad = |problem: String| BadLine { number, problem };
        let line = line.trim_matches([' ', '\t', '\r', '\0', '\u{feff}']);
        if line.len() > LONGEST_LINE {
            return Err(bad(format!("it is longer than {} MiB", LONGEST_LINE >> 20)));
        }
        let record = match serde_json::from_str(line) {
            _ if line.is_empty() => continue,
            Err(why) if why.is_eof() => {
                file.cut_line.get_or_insert(number);
                continue;
            }
            Err(why) => return Err(bad(format!("it is not JSON from column {}", why.column()))),
            Ok(_) if line.contains('\u{fffd}') => {
                return Err(bad("it is not UTF-8; save the file as UTF-8".into()));
            }
            Ok(value) => Record::of(value).map_err(bad)?,
        };
        if let Some(number) = file.cut_line.take().filter(|_| !record.after_cut) {
            let problem = "it ends too soon; each decision must be whole, on one line".into();
            return Err(BadLine { number, problem });
        }
        file.records.push(record);
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    const POINTS: &str = r#"{"version":1,"id":"a","by":"Zoë","at":"2026-12-01T10:00:00Z","do":"points","item":"sum/style","points":-0.0,"reason":"più così","out_of":2.5e0,"after_cut":true,"for":[{"id":"7","uploads":{"sum":"ab+"}}]}"#;
    const MEND: &str = r#"{"version":1,"id":"b","by":"x","at":"2026-12-01T10:00:00Z","do":"mend","exercise":"sum","deduction":1,"for":[{"id":"7","edits":[{"file":"a.c","line":1,"before":"a\n","after":"\u00e8\n"}]}]}"#;

    #[test]
    fn a_write_may_stop_at_any_byte() {
        for cut in [POINTS, MEND]
            .iter()
            .flat_map(|line| (1..line.len()).map(|end| &line.as_bytes()[..end]))
        {
            let torn = [MEND.as_bytes(), b"\n", cut].concat();
            let file = parse(&torn).unwrap();
            assert_eq!((file.records.len(), file.cut_line), (1, Some(2)));
            let then = |line: &str| parse(&[&torn[..], b"\n", line.as_bytes()].concat());
            assert_eq!(then(POINTS).unwrap().records[1].by, "Zoë");
            assert_eq!(then(MEND).unwrap_err().number, 2);
        }
    }

    #[test]
    fn fuzz_decision_files() {
        crate::fuzz::fuzz(&[POINTS, MEND, &format!("{POINTS}\r\n{MEND}\n")], |bytes| {
            for record in parse(bytes).unwrap_or_default().records {
                let again = parse(record.line().unwrap().as_bytes()).unwrap();
                assert_eq!(again.records[0].id, record.id);
                for target in &record.targets {
                    Edit::apply(&target.edits, "a.c", "a\nb\n");
                }
            }
        });
    }
}
