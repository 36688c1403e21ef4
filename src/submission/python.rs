//! Python that was written to be run by a double click, by `python -m`, or from an IDE.

use super::code::{Code, edited};
use super::outline::words;
use super::{Sources, folder};
use crate::model::{Syntax, msg};
use serde_json::json;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

const LOADER: &str = include_str!("loader.py");
const IMPORTS: &str = include_str!("imports.py");
const IMPORTS_FILE: &str = "judge_imports.py";
pub const LOADER_FILE: &str = "submission.py";

fn add(sources: &mut Sources, path: &str, text: String) {
    sources.files.insert(path.to_owned(), text.into_bytes());
    sources.foreign.insert(path.to_owned());
}

/// Makes the student's main file the module `submission`.
pub fn add_loader(sources: &mut Sources) {
    let file = json!(sources.main);
    let package = match top_folder_names(sources) {
        Some(names) => {
            add(sources, IMPORTS_FILE, IMPORTS.to_owned());
            let names = json!(names);
            format!("__import__('judge_imports').package_of({file}, {names})")
        }
        None => "''".to_owned(),
    };
    let loader = format!("{LOADER}\n\nload({file}, {package})\n");
    add(sources, LOADER_FILE, loader);
}

/// Starts the program as part of its package, if its imports need that.
pub fn start_in_package(sources: &mut Sources) {
    if let Some(names) = top_folder_names(sources) {
        let start = format!(
            "{IMPORTS}\n\nrun({}, {})\n",
            json!(sources.main),
            json!(names)
        );
        add(sources, IMPORTS_FILE, start);
        IMPORTS_FILE.clone_into(&mut sources.main);
    }
}

/// What imports call the folder of all the files: `src`, where `ops.py` is imported as `src.ops`.
/// Nothing if running the main file as a script finds all that is imported.
fn top_folder_names(sources: &Sources) -> Option<BTreeSet<String>> {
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
        for import in imports(&Code::new(&text, Some(Syntax::Python))) {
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
fn imports(code: &Code) -> Vec<String> {
    let text = code.0.replace("(\n", "(").replace("(\r\n", "(");
    let mut all = Vec::new();
    for line in text.lines().map(str::trim) {
        let (prefix, names) = match line.strip_prefix("from ") {
            Some(rest) => match rest.split_once(" import") {
                Some((module, names)) if module.ends_with('.') => (module.trim().to_owned(), names),
                Some((module, names)) => (format!("{}.", module.trim()), names),
                None => continue,
            },
            None => (String::new(), line.strip_prefix("import ").unwrap_or("")),
        };
        let names = names
            .split([',', '(', ')'])
            .filter_map(|name| name.split_whitespace().next());
        all.extend(names.map(|name| format!("{prefix}{name}")));
    }
    all
}

/// Leaves out a last `input()`, which only keeps a Windows console open.
pub fn leave_out_closing_input(sources: &mut Sources) {
    let Some(bytes) = sources.files.get_mut(&sources.main) else {
        return;
    };
    let Ok(text) = str::from_utf8(bytes) else {
        return;
    };
    if let Some(place) = closing_input(&Code::new(text, Some(Syntax::Python))) {
        *bytes = edited(text, vec![(place, "pass".into())]).into_bytes();
        let note = msg!("repair-closing-input", file = sources.main);
        sources.repairs.push(note);
    }
}

fn closing_input(code: &Code) -> Option<Range<usize>> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_exit = |line: &str| {
        let names: Vec<&str> = words(line).collect();
        matches!(names[..], ["exit" | "quit", ..] | ["sys", "exit", ..])
    };
    let lines: Vec<&str> = (code.0.lines())
        .filter(|line| !line.trim().is_empty() && !is_exit(line))
        .collect();
    let mut last = lines.len().checked_sub(1)?;
    let mut function = None;
    if let Some(called) = lines[last].trim().strip_suffix("()") {
        let heading = format!("def {called}(");
        function = lines.iter().position(|line| line.starts_with(&heading));
    }
    if let Some(start) = function {
        last = start
            + lines[start + 1..]
                .iter()
                .position(|line| indent(line) == 0)?;
    }
    let (line, mut depth) = (lines[last], indent(lines[last]));
    for at in (0..last).rev() {
        if indent(lines[at]) < depth {
            depth = indent(lines[at]);
            let is_apart = matches!(words(lines[at]).next(), Some("while" | "for" | "def"));
            if is_apart && Some(at) != function {
                return None;
            }
        }
    }
    let bare = line.replace(char::is_whitespace, "");
    let target = bare.strip_suffix("input()")?;
    let is_unused =
        target.is_empty() || (target.strip_suffix('=')).is_some_and(|name| words(name).eq([name]));
    let start = line.as_ptr().addr() - code.0.as_ptr().addr();
    is_unused.then(|| start + indent(line)..start + line.trim_end().len())
}
