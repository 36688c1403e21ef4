//! The instructor's main program in a folder of cases, which calls the code that students hand in.

use super::draft::Draft;
use super::source::{base, parent, split_ending};
use crate::exchange::stage::Languages;
use crate::exchange::tree::Tree;
use crate::exchange::{Result, some_of};
use crate::language::is_header;
use regex::Regex;
use std::sync::LazyLock;

fn fixed(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is fixed")
}

static DRIVER_NAME: LazyLock<Regex> = LazyLock::new(|| {
    fixed(r"(?i)(runner|driver|tester|harness|tests?[-_]?main|main[-_]?tests?|run[-_]?tests?)$")
});
static MAIN: LazyLock<Regex> = LazyLock::new(|| fixed(r"\b(void|int|fn)\s+main\s*\("));
/// A program that starts others, or a framework's tests, marks by itself and is no driver.
static RUNS_OTHERS: LazyLock<Regex> = LazyLock::new(|| {
    fixed(r"\b(ProcessBuilder|getRuntime|org\.junit|popen|exec[lv]p?e?\s*\(|process::Command)")
});

/// Makes a main program that is named as a driver the exercise's driver. Gives the paths that it took.
pub fn add(files: &Tree, languages: &Languages, draft: &mut Draft) -> Result<Vec<String>> {
    let (mut drivers, mut others) = (Vec::new(), Vec::new());
    for (path, blob) in files {
        let Some(language) = languages.of(path) else {
            continue;
        };
        let text = blob.read()?;
        let is_named = DRIVER_NAME.is_match(split_ending(base(path)).0);
        let is_solution = draft
            .solution
            .iter()
            .flat_map(Tree::values)
            .any(|part| part == blob);
        match (is_named, MAIN.is_match(&text)) {
            (true, true) if !RUNS_OTHERS.is_match(&text) => drivers.push((language, path)),
            (false, false) => {}
            _ if is_solution => {}
            _ => others.push(path),
        }
    }
    drivers.sort_unstable();
    let (mut taken, mut allowed) = (Vec::new(), Vec::new());
    for rivals in drivers.chunk_by(|a, b| a.0 == b.0) {
        let &[(language, path)] = rivals else {
            others.extend(rivals.iter().map(|(_, path)| *path));
            continue;
        };
        let text = files[path].read()?;
        let is_included = |header: &&String| {
            is_header(header)
                && parent(header) == parent(path)
                && text.contains(&format!("\"{}\"", base(header)))
        };
        let headers: Vec<&String> = files.keys().filter(is_included).collect();
        let place = format!("driver/{language}/{}", base(path));
        draft.files.insert(place, files[path].clone());
        draft.notes.push(format!(
            "{path} is the driver, which calls the students' code; only {language} is accepted with it"
        ));
        if !headers.is_empty() {
            draft.notes.push(format!(
                "students must hand in what the driver includes, unless you put it under provided/ and list it in `provide`: {}",
                some_of(&headers)
            ));
        }
        if let Some(solution) = &mut draft.solution {
            solution.retain(|_, blob| *blob != files[path]);
        }
        taken.push(path.clone());
        allowed.push(language);
    }
    if !allowed.is_empty() {
        draft.keys.insert("languages".into(), allowed.into());
    } else if !others.is_empty() {
        draft.notes.push(format!(
            "students' programs are run by themselves; if the cases are for a main program of yours, put it under driver/<language>/: {}",
            some_of(&others)
        ));
    }
    draft.solution.take_if(|solution| solution.is_empty());
    Ok(taken)
}
