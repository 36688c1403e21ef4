//! The module order of docs/architecture.md, who may print, and who may depend on the system.

mod imports;

use crate::support::REPOSITORY;
use regex::Regex;
use std::collections::HashMap;

struct Source {
    /// The top module that it belongs to.
    module: String,
    /// From `src`, without `.rs`.
    path: String,
    /// Without its unit tests.
    text: String,
}

fn sources() -> Vec<Source> {
    let root = format!("{REPOSITORY}/src/");
    let paths = walkdir::WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.unwrap().path().display().to_string());
    let read = |path: String| {
        let name = path
            .strip_prefix(&root)?
            .strip_suffix(".rs")
            .filter(|name| !["lib", "main", "fuzz"].contains(name) && !name.ends_with("/tests"))?;
        let text = std::fs::read_to_string(&path).unwrap();
        Some(Source {
            module: name.split('/').next()?.to_owned(),
            path: name.to_owned(),
            text: text.split("#[cfg(test)]\nmod tests {").next()?.to_owned(),
        })
    };
    paths.filter_map(read).collect()
}

#[test]
fn a_module_imports_only_from_the_rows_below_its_own() {
    let page = std::fs::read_to_string(format!("{REPOSITORY}/docs/architecture.md")).unwrap();
    let rows = page
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split('|').next());
    let row: HashMap<&str, usize> = rows
        .enumerate()
        .flat_map(|(at, names)| {
            names
                .split(['`', ',', ' '])
                .filter(|name| !name.is_empty())
                .map(move |name| (name, at))
        })
        .collect();
    let import = Regex::new(r"crate::(\w+|\{[^;]*\})").unwrap();
    let first_name = Regex::new(r"(?:^|[{,])\s*(\w+)").unwrap();
    let mut upward = Vec::new();
    for Source { module, path, text } in sources() {
        let own = row
            .get(module.as_str())
            .unwrap_or_else(|| panic!("{module} is in no row"));
        for names in import.captures_iter(&text) {
            let used = first_name
                .captures_iter(&names[1])
                .map(|name| name[1].to_owned());
            upward.extend(
                used.filter(|used| {
                    *used != module && row.get(used.as_str()).is_some_and(|theirs| theirs <= own)
                })
                .map(|used| format!("{path} uses {used}")),
            );
        }
    }
    assert_eq!(upward, [""; 0]);
}

#[test]
fn only_the_command_line_prints_and_only_the_sandbox_is_unsafe() {
    let (prints, is_unsafe) = (
        Regex::new(r"(?m)^\s*e?print(ln)?!|io::std(out|err)\(\)").unwrap(),
        Regex::new(r"allow\(unsafe_code\)").unwrap(),
    );
    for Source { module, path, text } in sources() {
        assert!(module == "cli" || !prints.is_match(&text), "{path} prints");
        assert!(
            module == "sandbox" || !is_unsafe.is_match(&text),
            "{path} allows unsafe"
        );
    }
}

#[test]
fn only_the_back_ends_depend_on_an_operating_system() {
    let names_a_system = Regex::new(
        r#"\bos::(unix|windows|fd)\b|\b(rustix|libc|windows_sys)::|\bSIG[A-Z]{3,}\b|Signalled\(\d|target_os|"/(usr|bin)\b|join\(":"\)"#,
    )
    .unwrap();
    // The last describes Gradescope's container, which is Linux wherever the judge runs.
    let allowed = [
        "sandbox/unix/",
        "sandbox/windows/",
        "os/unix",
        "os/windows",
        "exchange/pack/container",
    ];
    let mut found = Vec::new();
    for Source { path, text, .. } in sources() {
        // This one is looked for in the text of stack traces, and not on the disk.
        let text = text.replace("\"/usr/include/\"", "");
        if !allowed.iter().any(|start| path.starts_with(start)) {
            let code = text
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            let lines = code.filter(|line| names_a_system.is_match(line));
            found.extend(lines.map(|line| format!("{path}: {}", line.trim())));
        }
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let sources = sources();
    let files = sources.iter().map(|source| (&*source.path, &*source.text));
    let circles = imports::circles(files);
    assert!(circles.is_empty(), "\n{}", circles.join("\n"));
}
