//! The docs, held to the binary: their sessions, their examples of keys, their quotes and links.

mod keys;
mod sessions;

use crate::support::REPOSITORY;
use std::path::Path;

fn read(name: &str) -> String {
    std::fs::read_to_string(Path::new(REPOSITORY).join(name)).unwrap()
}

/// The files of one folder that have this ending, named from the top of the repository.
fn files_in(folder: &str, ending: &str) -> Vec<String> {
    let entries = std::fs::read_dir(Path::new(REPOSITORY).join(folder)).unwrap();
    entries
        .map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display()))
        .filter(|name| name.ends_with(ending))
        .collect()
}

fn pages() -> Vec<String> {
    let mut pages = files_in("docs", ".md");
    pages.extend(["README.md", "docs/example-class/README.md"].map(String::from));
    pages.sort();
    pages
}

/// A fenced block of code.
struct Block {
    /// The text between the previous block and this one.
    introduction: String,
    /// What follows the opening fence: a language, then options such as `file=sum.c`.
    label: String,
    body: String,
}

impl Block {
    fn language(&self) -> &str {
        self.label.split(' ').next().unwrap()
    }

    fn option(&self, name: &str) -> Option<&str> {
        let mut words = self.label.split(' ');
        words.find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
    }

    /// The file that the block is, or is added to.
    fn file(&self) -> Option<&str> {
        self.option("file").or(self.option("append"))
    }
}

fn blocks(page: &str) -> Vec<Block> {
    let text = read(page);
    let parts: Vec<&str> = text.split("\n```").collect();
    assert!(parts.len() % 2 == 1, "{page}: a block is not closed");
    let block = |pair: &[&str]| {
        let (label, body) = pair[1].split_once('\n').unwrap();
        Block {
            introduction: pair[0].to_owned(),
            label: label.to_owned(),
            body: format!("{body}\n"),
        }
    };
    parts.chunks_exact(2).map(block).collect()
}

/// A rendered page does not show a block's label.
#[test]
fn the_text_before_a_file_names_it() {
    for page in pages() {
        for block in blocks(&page) {
            if let Some(file) = block.file() {
                let is_named = block.introduction.contains(&format!("`{file}`"));
                assert!(is_named, "{page}: {file}");
            }
        }
    }
}

/// In a quote, `…` stands for what varies.
#[test]
fn every_message_that_troubleshooting_quotes_is_the_judges() {
    let files = files_in("locales/en", ".ftl");
    let messages: String = files.iter().map(|file| read(file)).collect();
    let page = read("docs/troubleshooting.md");
    let quotes = page.split('“').skip(1);
    let quotes = Vec::from_iter(quotes.map(|rest| rest.split_once('”').unwrap().0));
    assert!(quotes.len() > 20);
    let is_said = |quote: &&str| {
        let has_it = |line: &str| quote.split('…').all(|part| line.contains(part.trim()));
        messages.lines().any(has_it)
    };
    let unknown = Vec::from_iter(quotes.into_iter().filter(|quote| !is_said(quote)));
    assert_eq!(unknown, [""; 0]);
}

#[test]
fn the_readme_lists_every_page() {
    let readme = read("README.md");
    let mut unlisted = files_in("docs", ".md");
    unlisted.retain(|page| !readme.contains(&format!("]({page})")));
    assert_eq!(unlisted, [""; 0]);
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let link = regex::Regex::new(r"\]\(([^)#:]*)(?:#([^)]*))?\)").unwrap();
    for name in pages() {
        let file = Path::new(REPOSITORY).join(name);
        for found in link.captures_iter(&std::fs::read_to_string(&file).unwrap()) {
            let target = if found[1].is_empty() {
                file.clone()
            } else {
                file.with_file_name(&found[1])
            };
            let anchor = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
            };
            let has = |wanted: regex::Match<'_>| {
                std::fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == wanted.as_str())
            };
            assert!(
                target.exists() && found.get(2).is_none_or(has),
                "{}: {}",
                file.display(),
                &found[0]
            );
        }
    }
}
