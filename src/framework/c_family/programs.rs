//! Which of the instructor's files make a program together.
//!
//! Each file of tests is a program of its own where it can be, as two files may well have a `main`
//! or a fixture of the same name, or both include the student's source.

use super::interface::SuiteFile;
use super::items::ItemKind;
use crate::language::words;
use std::collections::BTreeSet;

/// The files of each program. Helpers are in all of them.
pub fn programs(tests: &[&SuiteFile<'_>], helpers: &[&SuiteFile<'_>]) -> Vec<Vec<String>> {
    let all = [tests, helpers].concat();
    let is_needed = |test: &&SuiteFile<'_>| {
        let mut others = all.iter().filter(|other| other.path != test.path);
        others.any(|other| needs(other, test))
    };
    let groups = match tests.iter().any(is_needed) {
        true => vec![tests],
        false => tests.chunks(1).collect(),
    };
    let with_helpers = |group: &[&SuiteFile<'_>]| {
        let mut has_main = group.iter().any(|file| file.main().is_some());
        let joins = |helper: &&&SuiteFile<'_>| {
            helper.main().is_none() || !std::mem::replace(&mut has_main, true)
        };
        let files = group.iter().chain(helpers.iter().filter(joins));
        files.map(|file| file.path.to_owned()).collect()
    };
    groups.into_iter().map(with_helpers).collect()
}

fn defined<'a>(file: &SuiteFile<'a>, is_static_too: bool) -> BTreeSet<&'a str> {
    let functions = file.items.iter().filter(|item| {
        item.kind == ItemKind::Function
            && (is_static_too || item.class.is_none() && !item.has("static"))
    });
    functions.map(|item| item.name()).collect()
}

/// Whether one file calls a function that only the other defines.
fn needs(user: &SuiteFile<'_>, owner: &SuiteFile<'_>) -> bool {
    let (offered, own) = (defined(owner, false), defined(user, true));
    let is_function = |name: &str| name.contains(char::is_lowercase) && name != "main";
    let tokens = user
        .items
        .iter()
        .flat_map(|item| item.head.iter().chain(&item.body));
    let arguments = user
        .items
        .iter()
        .flat_map(|item| &item.calls)
        .flat_map(|call| &call.arguments);
    let mut used = tokens
        .map(|token| token.text)
        .chain(arguments.flat_map(|it| words(it.text)));
    used.any(|name| is_function(name) && offered.contains(name) && !own.contains(name))
}
