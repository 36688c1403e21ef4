//! An IDE puts a student's classes in a package of its choice, where the tests do not look for them.

use super::libraries::is_library_package;
use super::source::JavaFile;
use crate::language::{Edit, Sources, edited};
use crate::model::RepairKind;
use crate::text;
use std::collections::{BTreeMap, BTreeSet};

/// Moves a student's classes that lie in one package, if all that the instructor wrote expects another.
/// Says whether it did.
pub fn match_tests(
    sources: &mut Sources,
    program: &BTreeMap<String, JavaFile>,
    tests: &[&JavaFile],
) -> bool {
    let (provided, own): (Vec<_>, Vec<_>) = program
        .iter()
        .partition(|(path, _)| sources.foreign.contains(*path));
    let Some(found) = only(own.iter().map(|(_, file)| file.package_name())) else {
        return false;
    };
    let classes = own.iter().flat_map(|(_, file)| &file.classes);
    let classes = Vec::from_iter(classes.map(|class| class.name.as_str()));
    let mut instructors = tests
        .iter()
        .copied()
        .chain(provided.iter().map(|(_, file)| *file));
    if instructors.any(|file| can_see(file, found, &classes)) {
        return false;
    }
    let Some(wanted) = expected_package(tests, &classes).filter(|it| *it != found) else {
        return false;
    };
    let clause = match wanted {
        "" => String::new(),
        _ => format!("package {wanted}; "),
    };
    for (path, file) in &own {
        let place = file.package.as_ref().map_or(0..0, |it| it.range.clone());
        let mut edits = vec![Edit::new(place, &clause)];
        let imports = file.imports.iter();
        let of_own = imports.filter(|it| it.name.rsplit_once('.').is_some_and(|it| it.0 == found));
        edits.extend(of_own.map(|it| Edit::new(it.range.clone(), "")));
        sources
            .files
            .insert((*path).clone(), edited(&file.text, edits).into_bytes());
    }
    let moved = Vec::from_iter(own.iter().map(|(path, _)| path.as_str())).join(", ");
    let repair = RepairKind::Package {
        to: wanted.to_owned(),
    };
    sources.repairs.push(repair.of(text::clip(moved, 200)));
    true
}

fn only<'a>(names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut all = BTreeSet::from_iter(names);
    all.pop_first().filter(|_| all.is_empty())
}

/// Whether a file looks into the package that these classes are in.
fn can_see(file: &JavaFile, package: &str, classes: &[&str]) -> bool {
    if package.is_empty() {
        let is_loaded = |class: &&str| file.text.contains(&format!("\"{class}\""));
        return file.words.contains("forName") && classes.iter().any(is_loaded);
    }
    let is_spelled = |class: &&str| file.text.contains(&format!("{package}.{class}"));
    let mut imported = file
        .imports
        .iter()
        .filter_map(|it| it.name.rsplit_once('.'));
    file.package_name() == package
        || imported.any(|(from, _)| from == package)
        || classes.iter().any(is_spelled)
}

/// By an import that names the class, else by one of a whole package, else beside the tests.
fn expected_package<'a>(tests: &[&'a JavaFile], classes: &[&str]) -> Option<&'a str> {
    let imported = tests
        .iter()
        .flat_map(|test| classes.iter().filter_map(|it| imported_from(test, it)));
    let mut expected = Vec::from_iter(imported.filter(|it| !is_library_package(it)));
    let users = || {
        tests
            .iter()
            .filter(|test| classes.iter().any(|it| test.names.contains(*it)))
    };
    if expected.is_empty() {
        expected.extend(users().flat_map(|test| whole_packages(test)));
    }
    if expected.is_empty() {
        expected.extend(users().map(|test| test.package_name()));
    }
    only(expected.into_iter())
}

/// The package from which a file imports a class, or members of it.
fn imported_from<'a>(file: &'a JavaFile, class: &str) -> Option<&'a str> {
    file.imports.iter().find_map(|import| {
        let (package, rest) = import.name.split_once(&format!(".{class}"))?;
        (rest.is_empty() || rest.starts_with('.')).then_some(package)
    })
}

/// Those that a file imports with `*`, but for libraries' and for classes.
fn whole_packages(file: &JavaFile) -> impl Iterator<Item = &str> {
    let is_class = |name: &str| name.split('.').any(|it| it.starts_with(char::is_uppercase));
    let whole = file
        .imports
        .iter()
        .filter_map(|it| it.name.strip_suffix(".*"));
    whole.filter(move |it| !is_library_package(it) && !is_class(it))
}
