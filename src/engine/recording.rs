//! What a reference printed and wrote, to be expected of others.

use super::run::Run;
use crate::compare::prompts::{Answers, without_prompts};
use crate::course::Case;
use crate::model::{Files, Usage};
use crate::sandbox::Ending;

/// A run that ended as its case asks.
#[derive(Debug, Clone, PartialEq)]
pub struct Recording {
    /// Without prompts, where the case ignores them.
    pub stdout: Vec<u8>,
    pub files: Files,
    pub exit_code: i32,
    pub usage: Usage,
}

impl Recording {
    pub(super) fn of(run: Run, case: &Case) -> Self {
        let waits = run.dialogue.waits();
        let mut stdout = run.outcome.stdout;
        if case.settings.ignore_prompts {
            stdout = without_prompts(&stdout, &waits, &Answers::of_reference(&stdout), b"")
                .pop()
                .unwrap_or(stdout);
        }
        let exit_code = if let Ending::Exited(code) = run.outcome.ending {
            code
        } else {
            0
        };
        Self {
            stdout,
            files: run.outcome.files,
            exit_code,
            usage: run.outcome.usage,
        }
    }
}
