//! Why there can be no hunt. It is never the submission's doing.

use crate::engine::{Failure, Fault};
use crate::i18n::Locale;
use crate::model::{Judgement, Message, msg};
use crate::toolchain::ToolchainError;

#[derive(Debug, Clone)]
pub struct HuntError {
    pub what: Message,
    /// What the judge said of the program that is to blame.
    pub cause: Option<Message>,
}

impl From<Fault> for HuntError {
    fn from(fault: Fault) -> Self {
        Self::new(match fault {
            Fault::Toolchain(ToolchainError::Missing(tool)) => {
                msg!("hunt-missing-tool", tool = tool)
            }
            other => msg!("judge-fault", cause = other),
        })
    }
}

impl HuntError {
    pub(super) fn new(what: Message) -> Self {
        Self { what, cause: None }
    }

    /// A program that has no compiler here is not called broken.
    pub(super) fn unbuilt(what: Message, failure: Failure) -> Self {
        match failure {
            Failure::Judge(missing @ Fault::Toolchain(ToolchainError::Missing(_))) => {
                missing.into()
            }
            other => Self::because(what, other.judgement()),
        }
    }

    pub(super) fn because(what: Message, judgement: Judgement) -> Self {
        let cause = judgement.message;
        Self { what, cause }
    }

    pub fn say(&self, locale: &Locale) -> String {
        let parts = std::iter::once(&self.what).chain(&self.cause);
        let parts: Vec<String> = parts.map(|part| locale.say(part)).collect();
        parts.join(": ")
    }
}
