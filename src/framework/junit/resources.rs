//! The files that Java code reads with `getResource`, which a build tool would copy beside the classes.

use super::classes::is_java;
use super::source::JavaFile;
use crate::language::paths::folder;
use crate::model::Files;
use std::collections::BTreeMap;

/// By their names on the class path. Maven and Gradle keep them in `resources`, and the IDEs among
/// the sources, which are given with their paths.
pub fn on_class_path(files: &Files, sources: &[(&str, &JavaFile)]) -> Files {
    let beside_sources: BTreeMap<&str, String> = (sources.iter())
        .map(|(path, file)| (folder(path), file.package_folder()))
        .collect();
    let mut roots = Vec::from_iter(sources.iter().map(|(path, file)| file.source_root(path)));
    roots.sort_unstable();
    roots.dedup();
    let mut found = Files::new();
    for (path, bytes) in files.iter().filter(|(path, _)| !is_java(path)) {
        let in_resources =
            (path.strip_prefix("resources/")).or_else(|| Some(path.split_once("/resources/")?.1));
        let under_root = roots.iter().rev().find_map(|root| path.strip_prefix(root));
        let in_package = (beside_sources.get(folder(path)))
            .map(|package| format!("{package}{}", &path[folder(path).len()..]));
        let names = in_resources
            .into_iter()
            .chain(under_root)
            .map(str::to_owned);
        found.extend(names.chain(in_package).map(|name| (name, bytes.clone())));
    }
    found
}
