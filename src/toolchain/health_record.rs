//! The checks of a toolchain, and what they have shown in this run.

use super::error::ToolchainError;
use crate::memo::Memo;
use crate::model::{Files, Recipe};
use std::sync::Mutex;

/// A recipe's own small program. If even that fails, no student is to blame.
#[derive(Debug, Clone, PartialEq)]
pub struct HealthCheck {
    pub language: String,
    pub recipe: Recipe,
    pub sanitize: bool,
}

/// How much of a toolchain is tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum HealthDepth {
    /// A cached build says nothing of today's compiler, so the program is built afresh, and run.
    BuildAndRun,
    Run,
}

impl HealthCheck {
    /// Whether the recipe can build a program that is not the exercise's.
    /// `provided` holds the instructor's files, which a course's recipe may name.
    pub fn is_possible(&self, provided: &Files) -> bool {
        let build = &self.recipe.build;
        let names = |name: &str| build.iter().any(|word| word.contains(name));
        let takes_any_file = build.is_empty() || names("{sources}") || names("{main}");
        takes_any_file && !provided.keys().any(|name| names(name))
    }

    pub fn key(&self) -> String {
        format!("{} {}", self.recipe.key(), self.sanitize)
    }
}

/// What the checks of this run have shown, by their keys.
#[derive(Default)]
pub(super) struct HealthRecord {
    pub claimed: Memo<String, ()>,
    pub first_results: Memo<(String, HealthDepth), Result<(), ToolchainError>>,
    pub failures: Memo<String, ToolchainError>,
    pub finds_leaks: Memo<String, bool>,
    pub passed: Mutex<Vec<HealthCheck>>,
}
