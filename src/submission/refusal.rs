//! Why a submission has nothing to build.

use super::Submission;
use super::names::{is_plain, listed};
use crate::language::paths::{base_name, is_source};
use crate::model::{BuildSettings, DiagnosisKind, Judgement, Message, Verdict, msg};
use crate::text;

#[derive(Debug, Clone, PartialEq)]
pub struct Refusal {
    pub verdict: Verdict,
    pub diagnosis: DiagnosisKind,
    pub message: Message,
    pub advice: Message,
}

impl From<Refusal> for Judgement {
    fn from(refusal: Refusal) -> Self {
        Self::failed(refusal.verdict, refusal.message).diagnosed(refusal.diagnosis, refusal.advice)
    }
}

impl Refusal {
    pub(super) fn several<'a>(paths: impl IntoIterator<Item = &'a str>) -> Self {
        Self::too_much(msg!("several-programs", files = listed(paths)))
    }

    pub(super) fn too_much(message: Message) -> Self {
        Self {
            verdict: Verdict::Missing,
            diagnosis: DiagnosisKind::SeveralPrograms,
            message,
            advice: msg!("advice-several-programs"),
        }
    }

    pub(super) fn required<'a>(
        required: &[impl AsRef<str>],
        absent: &[impl AsRef<str>],
        found: impl Iterator<Item = &'a String>,
    ) -> Self {
        Self {
            verdict: Verdict::CompileError,
            diagnosis: DiagnosisKind::RequiredFile,
            message: msg!(
                "required-file",
                required = listed(required),
                found = listed(found)
            ),
            advice: msg!("advice-required-file", files = listed(absent)),
        }
    }

    pub(super) fn language(allowed: &[String], file: &str, found: &str) -> Self {
        let required = listed(allowed);
        Self {
            verdict: Verdict::CompileError,
            diagnosis: DiagnosisKind::Language,
            message: msg!(
                "wrong-language",
                required = required,
                file = file,
                found = found
            ),
            advice: msg!("advice-language", required = required),
        }
    }

    pub(super) fn nothing(submission: &Submission, build: &BuildSettings) -> Self {
        let is_code = |path: &str| {
            let mut recipes = build.recipes.values();
            !base_name(path).starts_with('.')
                && recipes.any(|recipe| is_source(&path.to_lowercase(), recipe))
        };
        let unusable = submission
            .files
            .iter()
            .filter(|(path, _)| is_code(path))
            .find_map(|(path, bytes)| match text::decode(bytes).0 {
                text if text.trim().is_empty() => Some(msg!("source-empty", file = path)),
                text if !is_plain(&text) => Some(msg!("source-not-text", file = path)),
                _ => None,
            });
        let message = match unusable.or_else(|| submission.notes.first().cloned()) {
            Some(message) => message,
            None if submission.files.is_empty() => msg!("no-files"),
            None => msg!("no-source", found = listed(submission.files.keys())),
        };
        let allowed = build
            .recipes
            .iter()
            .filter(|(name, _)| build.languages.is_empty() || build.languages.contains(name));
        let endings =
            allowed.filter_map(|(_, recipe)| Some(format!(".{}", recipe.extensions.first()?)));
        Self {
            verdict: Verdict::Missing,
            diagnosis: DiagnosisKind::NoSource,
            message,
            advice: msg!("advice-no-source", endings = listed(endings)),
        }
    }
}
