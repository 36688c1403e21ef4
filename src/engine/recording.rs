//! What a reference printed and wrote, to be expected of others.

use super::call_judgement::CallRun;
use super::prepare::ReadyProgram;
use super::run::Run;
use crate::compare::prompts::{Answers, without_prompts};
use crate::course::Case;
use crate::language::calls::REPORT_FILE;
use crate::model::{Files, Usage};
use crate::sandbox::Ending;

/// A run that ended as its case asks.
#[derive(Debug, Clone, PartialEq)]
pub struct Recording {
    /// Without prompts, where the case ignores them. Of a call, its value stands here.
    pub stdout: Vec<u8>,
    pub files: Files,
    pub exit_code: i32,
    pub usage: Usage,
}

impl Recording {
    pub(super) fn of(mut run: Run, case: &Case, ready: &ReadyProgram) -> Self {
        let value = CallRun::of(case, &ready.sources, &ready.program.recipe, &run)
            .map(|it| it.value_text());
        run.outcome.files.remove(REPORT_FILE);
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
            stdout: value.map_or(stdout, String::into_bytes),
            files: run.outcome.files,
            exit_code,
            usage: run.outcome.usage,
        }
    }
}
