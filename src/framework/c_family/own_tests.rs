//! The tests that a student has written, which must neither run nor cost the code around them.

use super::includes::is_compiled;
use super::interface::{CFramework, SuiteFile};
use super::items::{Item, ItemKind, tokens};
use crate::framework::interface::PartKind;
use crate::framework::suite::Suite;
use crate::language::paths::{folder, stem};
use crate::language::preprocessor::includes;
use crate::language::{Sources, edited};

/// What the frameworks call around a test.
const HOOKS: [&str; 4] = ["setUp", "tearDown", "SetUp", "TearDown"];

/// A `TEST` macro of the student's own making does not count.
fn uses_framework<F: CFramework>(path: &str, text: &str) -> bool {
    let mains = ["CATCH_CONFIG_MAIN", "CATCH_CONFIG_RUNNER", "RUN_ALL_TESTS("];
    is_compiled(path)
        && (F::has_tests(text) || mains.iter().any(|mark| text.contains(mark)))
        && includes(text, &tokens(text)).any(|it| F::header(it.name).is_some())
}

/// Whether a file is there only to hold tests, or to start them.
pub fn is_only_for_tests<F: CFramework>(path: &str, text: &str) -> bool {
    let lower = path.to_lowercase();
    let mut name = stem(&lower).split(['_', '-', '.']);
    let is_named_so = name.any(|it| it.starts_with("test"))
        || ["Test", "Tests"].iter().any(|it| stem(path).ends_with(it))
        || folder(&lower)
            .split('/')
            .any(|it| ["test", "tests"].contains(&it));
    let is_offered = |item: &Item<'_>| {
        let name = item.name();
        item.kind == ItemKind::Function
            && name.contains(char::is_lowercase)
            && !(item.has("static") || item.is_main())
            && !HOOKS.iter().chain(&["test"]).any(|it| name.starts_with(it))
    };
    // `primality_test.c` may be a solution, but then it has no use for a framework.
    uses_framework::<F>(path, text)
        && (is_named_so || !SuiteFile::read(path, text).items.iter().any(is_offered))
}

/// From the files that are there for more than tests.
pub fn take_out<F: CFramework>(sources: &mut Sources) {
    let own = sources
        .own()
        .filter(|(path, text)| uses_framework::<F>(path, text));
    let none = Suite::default();
    let cleaned = Vec::from_iter(own.map(|(path, text)| {
        let file = SuiteFile::read(path, &text);
        let parts = file
            .items
            .iter()
            .flat_map(|item| F::parts_of(&none, &file, item));
        let tests = parts
            .filter(|it| it.kind == PartKind::Test)
            .map(|it| it.range);
        let is_hook = |item: &&Item<'_>| item.class.is_none() && HOOKS[..2].contains(&item.name());
        let hooks = file.items.iter().filter(is_hook).map(|it| it.range.clone());
        let mut edits = Vec::from_iter(tests.chain(hooks).map(|range| file.removal(range)));
        edits.extend(F::adapt(&none, &file));
        (path.clone(), edited(&text, edits).into_bytes())
    }));
    sources.files.extend(cleaned);
}
