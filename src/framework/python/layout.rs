//! Putting a student's files where the tests' imports look for them.

use super::source::{self, Import};
use crate::framework::suite::Suite;
use crate::language::paths::{ending, stem};
use crate::language::{Sources, words};
use crate::model::RepairKind;

pub fn place_as_imported(suite: &Suite, sources: &mut Sources) {
    let python = suite.files.keys().filter(|path| ending(path) == "py");
    let mut imports = Vec::from_iter(python.flat_map(|path| source::imports(&suite.text(path))));
    let is_instructors = |module: &str| {
        let mut paths = suite.files.keys().chain(&sources.foreign);
        paths.any(|path| stem(path) == last_part(module))
    };
    imports.retain(|import| !is_instructors(&import.module));
    restore_packages(&imports, sources);
    if let Some((from, to)) = misplaced_module(&imports, sources) {
        sources.rename(&from, &to);
        sources.repairs.push(RepairKind::Renamed { to }.of(from));
    }
    // pytest would take the working folder for a package, and look for the tests above it.
    sources.files.remove("__init__.py");
    sources.compiled.retain(|path| path != "__init__.py");
}

fn last_part(module: &str) -> &str {
    module.rsplit('.').next().unwrap_or(module)
}

fn own_files(sources: &Sources) -> Vec<String> {
    sources.own().map(|(path, _)| path.clone()).collect()
}

/// The files come without the folders that they all share, and one of those may be their package.
fn restore_packages(imports: &[Import], sources: &mut Sources) {
    let judged = sources.selection.judged.iter();
    let roots = judged.filter_map(|path| path.strip_suffix(&sources.main));
    let root = roots.min_by_key(|root| root.len()).unwrap_or_default();
    let folders = Vec::from_iter(root.split_terminator('/'));
    let has_module = |name: &str| {
        let mut paths = sources.files.keys();
        paths.any(|path| path.split('/').any(|part| stem(part) == name))
    };
    let is_package = |folder: &&str| {
        let starts_there = |import: &Import| import.module.split('.').next() == Some(*folder);
        imports.iter().any(starts_there) && !has_module(folder)
    };
    if let Some(first) = folders.iter().rposition(is_package) {
        let package = folders[first..].join("/");
        for path in own_files(sources) {
            sources.rename(&path, &format!("{package}/{path}"));
        }
    }
}

/// Where the tests import none of the student's files: the one that has what they ask of a module,
/// and that module's path.
fn misplaced_module(imports: &[Import], sources: &Sources) -> Option<(String, String)> {
    let mut own = own_files(sources);
    own.retain(|path| ending(path) == "py");
    let is_found = |import: &Import| {
        let place = format!("/{}", import.module.replace('.', "/"));
        let holds = |path: &String| {
            let path = format!("/{path}");
            path.ends_with(&format!("{place}.py")) || path.contains(&format!("{place}/"))
        };
        own.iter().any(holds)
    };
    if imports.iter().any(is_found) {
        return None;
    }
    let mut best = (0, None);
    for path in &own {
        let text = sources.text(path);
        let outermost = text.lines().filter(|line| !line.starts_with([' ', '\t']));
        let defined =
            Vec::from_iter(outermost.filter_map(|line| {
                words(line).find(|word| !["def", "class", "async"].contains(word))
            }));
        for import in imports {
            let is_given = |name: &&String| *name == "*" || defined.contains(&name.as_str());
            let has_its_name = stem(path).eq_ignore_ascii_case(last_part(&import.module));
            let fit = import.names.iter().filter(is_given).count() + usize::from(has_its_name);
            // The file may take the same names from a library as the tests do.
            let is_library = || {
                source::imports(&text)
                    .iter()
                    .any(|it| it.module == import.module)
            };
            if fit > best.0 && !is_library() {
                best = (fit, Some((path, &import.module)));
            }
        }
    }
    let (path, module) = best.1?;
    Some((path.clone(), format!("{}.py", module.replace('.', "/"))))
}
