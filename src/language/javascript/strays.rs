//! Scripts that are no program for Node: those of web pages, Javadoc's among them, and libraries.

use super::used_names::outside_names;
use crate::language::paths::{base_name, ending, folder};
use crate::language::{Code, Facts};
use crate::model::Files;
use crate::text;
use std::collections::{BTreeSet, HashSet};

const LIBRARY_MARKS: [&str; 5] = [
    ".min.",
    "jquery",
    "jszip",
    "-search-index.",
    "node_modules/",
];
const DOCUMENTATION_FOLDERS: [&str; 5] = ["doc", "docs", "javadoc", "apidocs", "script-dir"];
const BROWSER_NAMES: [&str; 4] = ["document", "window", "$", "jQuery"];
const INPUT_SIGNS: [&str; 4] = ["stdin", "readFileSync", "readSync", "process.argv"];
const OUTPUT_SIGNS: [&str; 2] = ["console.log", "process.stdout"];

pub fn find(files: &Files, facts: &'static Facts) -> BTreeSet<String> {
    let pages = files
        .keys()
        .filter(|path| ["html", "htm"].contains(&ending(base_name(path))));
    let page_folders: HashSet<&str> = pages.map(|path| folder(path)).collect();
    let is_stray = |path: &str, text: &str| {
        let has = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
        // Not in a comment, and not a variable of its own.
        let uses_browser = || {
            let is_browsers = |name: &String| BROWSER_NAMES.contains(&name.as_str());
            let used = || outside_names(&[Code::parse(text, facts)]);
            has(&BROWSER_NAMES)
                && used()
                    .iter()
                    .any(|path| path.first().is_some_and(is_browsers))
        };
        let mut folders = path
            .match_indices('/')
            .map(|(at, _)| &path[..=at])
            .chain([""]);
        let is_with_pages = folders.any(|folder| page_folders.contains(folder))
            || path
                .split('/')
                .any(|part| DOCUMENTATION_FOLDERS.contains(&part));
        LIBRARY_MARKS.iter().any(|mark| path.contains(mark))
            || (!has(&INPUT_SIGNS) && ((is_with_pages && !has(&OUTPUT_SIGNS)) || uses_browser()))
    };
    let scripts = files
        .iter()
        .filter(|(path, _)| ending(path).to_lowercase().ends_with("js"));
    let strays = scripts.filter(|(path, bytes)| is_stray(path, &text::decode(bytes).0));
    strays.map(|(path, _)| path.clone()).collect()
}
