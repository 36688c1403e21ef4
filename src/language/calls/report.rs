//! What a driver says of its call. The student's code can write the same file, so nothing in it
//! can earn more than the value or the exception itself would.

use crate::compare::value::{self, Value, ValueError};
use crate::text;
use std::fmt::Write;

/// Its first line is one of these words; the others are as given here.
#[derive(Debug, PartialEq)]
pub enum CallReport {
    /// `returned`: the value.
    Returned(Result<Value, ValueError>),
    /// `raised`, or `setup-raised`: its class and those above, with tabs between; its message.
    Raised {
        classes: Vec<String>,
        message: String,
        is_in_setup: bool,
    },
    /// `missing`: the name that the call uses and the student's code lacks.
    Missing(String),
    /// `misfit`: the heading of the function that takes other arguments.
    Misfit(String),
}

impl CallReport {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        // A C string may hold any bytes, and an escape keeps them apart.
        let mut report = String::new();
        for chunk in bytes.utf8_chunks() {
            report += chunk.valid();
            chunk
                .invalid()
                .iter()
                .for_each(|byte| _ = write!(report, "\\x{byte:02X}"));
        }
        let (word, rest) = report.split_once('\n')?;
        Some(match word {
            "returned" => Self::Returned(value::parse(rest)),
            "raised" | "setup-raised" => {
                let (classes, message) = rest.split_once('\n')?;
                Self::Raised {
                    classes: classes.split('\t').take(50).map(str::to_owned).collect(),
                    message: message.to_owned(),
                    is_in_setup: word != "raised",
                }
            }
            "missing" => Self::Missing(text::clip(rest, 100)),
            "misfit" => Self::Misfit(text::clip(rest, 120)),
            _ => return None,
        })
    }
}
