//! Projects whose tests are unit tests: a Gradescope autograder, a Maven, Gradle or Cargo project,
//! an Exercism exercise, or any folder with tests in it.

mod dependencies;
mod dialect;
mod exercism;
mod listing;
mod project;
mod selection;
mod sorted;
mod test_files;

pub use listing::list_tests;
pub use project::{hide_secret_tests, read};
pub use selection::{Selection, add_groups, selection};
pub use test_files::{find, has_tests};

use super::source::{ancestors, base, parent};
use crate::exchange::stage::Languages;
use crate::exchange::tree::{self, Tree};
use std::collections::BTreeSet;

const BUILD_FILES: [&str; 4] = ["pom.xml", "build.gradle", "build.gradle.kts", "Cargo.toml"];

/// The folders that a file marks as one project, and that have tests. A build file in a folder
/// above others only joins them.
pub fn roots<'a>(files: &'a Tree, languages: &Languages) -> BTreeSet<&'a str> {
    let whole = files.keys().filter_map(|path| match base(path) {
        project::AUTOGRADER => Some(parent(path)),
        _ => exercism::root_of(path),
    });
    let whole = BTreeSet::from_iter(whole);
    let built = files
        .keys()
        .filter(|path| BUILD_FILES.contains(&base(path)));
    let built = built.map(|path| parent(path));
    let built = built.filter(|root| !ancestors(root).any(|above| whole.contains(above)));
    let mut roots = BTreeSet::from_iter(built.chain(whole.iter().copied()));
    roots.retain(|root| has_tests(&tree::under(files, root), languages));
    let above = BTreeSet::from_iter(roots.iter().flat_map(|root| ancestors(root).skip(1)));
    &roots - &(&above - &whole)
}
