//! What sets one framework for C or C++ apart from the others.

use super::items::Item;
use super::runner::{Course, Runner};
use crate::framework::events::TestReport;
use crate::framework::interface::Part;
use crate::framework::suite::Suite;
use crate::language::Edit;
use crate::toolchain::ToolchainError;

pub trait CFramework: Sync {
    const NAME: &'static str;
    const LANGUAGES: &'static [&'static str];
    const PACKAGES: &'static [&'static str];

    /// Whether the text of a source file has tests.
    fn has_tests(text: &str) -> bool;

    /// Whether this is a file of the framework itself.
    fn is_own_file(path: &str) -> bool;

    /// The name under which the build has this header, if it is one of the framework's.
    fn header(included: &str) -> Option<String>;

    /// Finds the framework.
    fn runner(course: &Course<'_>) -> Result<Runner, ToolchainError>;

    /// The tests in an item, and what they all depend on. With none, it is an ordinary helper.
    fn parts_of(suite: &Suite, file: &SuiteFile<'_>, item: &Item<'_>) -> Vec<Part>;

    /// The changes that make a file work with the runner. Lines keep their numbers.
    fn adapt(suite: &Suite, file: &SuiteFile<'_>) -> Vec<Edit>;

    /// Takes the expected and the actual value out of a failure's message.
    fn read_values(report: &mut TestReport);
}

/// One of the instructor's files.
pub struct SuiteFile<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub items: Vec<Item<'a>>,
}

impl<'a> SuiteFile<'a> {
    pub fn read(path: &'a str, text: &'a str) -> Self {
        let items = super::items::items(text);
        Self { path, text, items }
    }

    pub fn main(&self) -> Option<&Item<'a>> {
        self.items.iter().find(|item| item.is_main())
    }

    /// An edit that leaves only the line breaks of this part.
    pub fn removal(&self, range: std::ops::Range<usize>) -> Edit {
        let breaks = self.text[range.clone()].matches('\n').count();
        Edit::new(range, "\n".repeat(breaks))
    }
}
