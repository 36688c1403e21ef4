//! Imports that work only under `python -m`, or with an IDE's path.

use crate::language::paths::folder;
use crate::language::{Code, Facts, Sources};
use std::collections::{BTreeSet, HashSet};

/// What imports call the folder of all the files: `src`, where `ops.py` is imported as `src.ops`.
/// Nothing if running the main file as a script finds all that is imported.
pub fn top_folder_names(sources: &Sources, facts: &'static Facts) -> Option<BTreeSet<String>> {
    let module = |path: &str| {
        let path = path.strip_suffix(".py")?;
        Some(path.trim_end_matches("/__init__").replace('/', "."))
    };
    let modules: HashSet<String> = sources
        .files
        .keys()
        .filter_map(|path| module(path))
        .collect();
    let beside_main = folder(&sources.main).replace('/', ".");
    let (mut names, mut is_needed) = (BTreeSet::new(), false);
    for (path, text) in sources.own().filter(|(path, _)| path.ends_with(".py")) {
        let own = module(path);
        for import in imports(&Code::parse(&text, facts)) {
            if import.starts_with('.') {
                let dots = import.len() - import.trim_start_matches('.').len();
                if dots > path.matches('/').count() {
                    names.insert(String::new());
                }
                is_needed = true;
                continue;
            }
            let parts: Vec<&str> = import.split('.').take(16).collect();
            let is_found = |start: usize, within: &str| {
                (start + 1..=parts.len())
                    .map(|end| format!("{within}{}", parts[start..end].join(".")))
                    .any(|name| modules.contains(&name) && Some(&name) != own.as_ref())
            };
            if is_found(0, &beside_main) {
                continue;
            }
            let mut around_main = beside_main.match_indices('.');
            is_needed |= around_main.any(|(at, _)| is_found(0, &beside_main[..=at]));
            if let Some(start) = (0..parts.len()).find(|&start| is_found(start, "")) {
                names.extend((1..=start).map(|end| parts[..end].join(".")));
                is_needed = true;
            }
        }
    }
    is_needed.then_some(names)
}

/// Each imported name in full: `from a.b import c` is `a.b.c`.
pub fn imports(code: &Code<'_>) -> Vec<String> {
    let mut all = Vec::new();
    for statement in code.nodes(&["import_statement", "import_from_statement"]) {
        let module = code.field(statement, "module_name");
        let dot = if module.is_empty() || module.ends_with('.') {
            ""
        } else {
            "."
        };
        let names = code
            .children(statement)
            .into_iter()
            .skip(usize::from(!module.is_empty()));
        let names =
            names.map(|name| code.text_of(name.child_by_field_name("name").unwrap_or(name)));
        all.extend(names.map(|name| format!("{module}{dot}{name}")));
    }
    all
}
