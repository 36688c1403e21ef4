//! The smallest edit of a student's source after which every case passes, and how its search ended.

use super::message::{Message, msg};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How much `judge locate` tells a student.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Disclosure {
    /// The line, and the kind of thing to look at.
    #[default]
    Line,
    /// The edit itself.
    Edit,
    /// Nothing.
    Off,
}

/// What a search for a fix came to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Located {
    pub end: SearchEnd,
    /// Set if the program builds with the usual flags, and not with the course's.
    pub strict_flags: Option<StrictFlags>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SearchEnd {
    Found(Fix),
    AlreadyPasses,
    /// Every edit was tried.
    NoFix,
    /// A longer search may find one.
    OutOfTime,
    /// There is no source in a language that can be searched.
    NotSearchable,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StrictFlags {
    /// Those that the course adds, with spaces between them.
    pub flags: String,
    /// Whether the program, as it is, passes every case without them.
    pub passes_without: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// One for each line that changes, by file and line.
    pub edits: Vec<LineEdit>,
    /// The mistakes that it mends. One may take several lines, as braces do.
    pub slips: Vec<Slip>,
    /// How many cases fail without it.
    pub cases_gained: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LineEdit {
    /// As `Submission::texts` names it.
    pub file: String,
    /// From 1, in the file as it was handed in.
    pub line: usize,
    /// The whole line, without its end. Not escaped.
    pub before: String,
    /// What takes its place: nothing, a line, or several. Not escaped.
    pub after: String,
    pub kind: FixKind,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slip {
    pub kind: FixKind,
    /// The change without the student's own names, such as `<= → <`. May be empty. Not escaped.
    pub change: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FixKind {
    PrintText,
    PrintSpacing,
    PrintFormat,
    PrintAdded,
    PrintRemoved,
    Reading,
    Comparison,
    Condition,
    Operator,
    OffByOne,
    Constant,
    Variable,
    Function,
    Swap,
    Initialiser,
    Address,
    Break,
    Type,
    Size,
    Braces,
    Semicolon,
    Return,
    StatementRemoved,
    StatementAdded,
    StatementMoved,
    Syntax,
    Declaration,
    Dialect,
}

impl FixKind {
    /// Its name in JSON, which also picks its words.
    pub fn name(self) -> String {
        let name = serde_json::to_value(self).unwrap_or_default();
        name.as_str().unwrap_or_default().to_owned()
    }

    /// What a student should look at. It does not give the edit away.
    pub fn hint(self) -> Message {
        msg!("locate-look-at", kind = self.name())
    }

    /// A few words that name it, for an instructor.
    pub fn title(self) -> Message {
        msg!("locate-kind", kind = self.name())
    }
}

impl Located {
    pub fn fix(&self) -> Option<&Fix> {
        match &self.end {
            SearchEnd::Found(fix) => Some(fix),
            _ => None,
        }
    }
}

impl StrictFlags {
    pub fn message(&self) -> Message {
        match self.passes_without {
            true => msg!("locate-passes-without-flags", flags = self.flags),
            false => msg!("locate-builds-without-flags", flags = self.flags),
        }
    }
}

impl LineEdit {
    /// The line and the kind of thing to look at, for a student.
    pub fn hint(&self) -> [Message; 2] {
        let place = msg!("locate-place", file = self.file, line = self.line);
        [place, self.kind.hint()]
    }
}

impl Fix {
    pub fn is_one_edit(&self) -> bool {
        self.slips.len() == 1
    }

    /// Equal for students who made the same mistakes, whatever their names and lines.
    pub fn group_key(&self) -> Vec<Slip> {
        let mut slips = self.slips.clone();
        slips.sort();
        slips.dedup();
        slips
    }

    /// A file's text with the fix made. Nothing if the text is not the one that was searched.
    pub fn applied_to(&self, file: &str, text: &str) -> Option<String> {
        let mut lines = Vec::from_iter(text.split_inclusive('\n').map(str::to_owned));
        for edit in self.edits.iter().filter(|edit| edit.file == file) {
            let line = lines.get_mut(edit.line.checked_sub(1)?)?;
            let end = line.strip_prefix(&edit.before)?.to_owned();
            if !end.trim_matches(['\r', '\n']).is_empty() {
                return None;
            }
            *line = edit.after.clone() + &end;
        }
        Some(lines.concat())
    }
}
