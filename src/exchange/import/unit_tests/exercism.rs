//! An Exercism exercise, from a track's repository or as its command line downloads it.

use super::sorted::Sorted;
use crate::exchange::import::draft::Draft;
use crate::exchange::import::source::{base, parent, split_ending};
use crate::exchange::stage::Languages;
use crate::exchange::tree::{self, Blob, Tree};
use crate::exchange::{Result, refuse};
use crate::language::is_header;
use serde::Deserialize;

const CONFIGS: [&str; 2] = [".meta/config.json", ".exercism/config.json"];
/// In the order in which Exercism shows them. A download has them joined, as its README.
const STATEMENT_PARTS: [&str; 4] = [
    ".docs/introduction.md",
    ".docs/instructions.md",
    ".docs/instructions.append.md",
    "README.md",
];
/// Java's track keeps a whole tree here, and does not list all of it.
const JAVA_SOLUTION: &str = ".meta/src/reference/java";
const RUST_MANIFEST: &str = ".meta/Cargo-example.toml";

#[derive(Deserialize)]
pub struct Exercise {
    files: Roles,
    source: Option<String>,
    source_url: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Roles {
    /// What a student edits. In a track's repository these are stubs.
    solution: Vec<String>,
    #[serde(alias = "exemplar")]
    example: Vec<String>,
}

/// The exercise's folder, if this is its configuration.
pub fn root_of(path: &str) -> Option<&str> {
    let root = parent(parent(path));
    CONFIGS
        .contains(&path[root.len()..].trim_start_matches('/'))
        .then_some(root)
}

impl Exercise {
    pub fn read(files: &Tree) -> Result<Option<Self>> {
        let Some((path, blob)) = CONFIGS.iter().find_map(|path| files.get_key_value(*path)) else {
            return Ok(None);
        };
        match serde_json::from_str(&blob.read()?) {
            Ok(exercise) => Ok(Some(exercise)),
            Err(error) => {
                refuse!("{path} is not the configuration of an Exercism exercise: {error}")
            }
        }
    }

    /// `rest` is the exercise without its tests and its hidden folders.
    pub fn sort(
        &self,
        files: &Tree,
        rest: &Tree,
        languages: &Languages,
        draft: &mut Draft,
    ) -> Result<Sorted> {
        draft
            .files
            .insert("statement.md".into(), self.statement(files)?);
        // Exercism turns off all tests but the first, for students to turn on one by one.
        draft.keys.insert("run_disabled".into(), true.into());
        let is_own = |(path, _): &(String, Blob)| self.files.solution.contains(path);
        let (mut solution, mut provided): (Tree, Tree) = rest.clone().into_iter().partition(is_own);
        provided.retain(|path, _| languages.of(path).is_some() || is_header(path));
        let example = self.example(files);
        if !example.is_empty() {
            draft
                .files
                .extend(tree::within("attachments", solution.clone()));
        }
        solution.extend(example);
        Ok(Sorted { solution, provided })
    }

    /// The track's own solution, under the names that a student's has.
    fn example(&self, files: &Tree) -> Tree {
        let java = tree::under(files, JAVA_SOLUTION);
        if !java.is_empty() {
            return tree::within("src/main/java", java).collect();
        }
        let listed = self.files.example.iter().map(String::as_str);
        let renamed = listed.chain([RUST_MANIFEST]).filter_map(|path| {
            let own = || self.files.solution.iter().map(String::as_str);
            let same_name = own().find(|own| base(own) == base(path));
            let same_kind = own().find(|own| split_ending(own).1 == split_ending(path).1);
            let name = same_name.or(same_kind).unwrap_or(base(path));
            Some((name.to_owned(), files.get(path)?.clone()))
        });
        renamed.collect()
    }

    fn statement(&self, files: &Tree) -> Result<Blob> {
        let parts = STATEMENT_PARTS.iter().filter_map(|path| files.get(*path));
        let mut parts = parts.map(Blob::read).collect::<std::io::Result<Vec<_>>>()?;
        let source = [&self.source, &self.source_url].into_iter().flatten();
        let source = String::from_iter(source.map(|text| format!(" {text}")));
        parts.push(format!("From Exercism.{source}\n"));
        Ok(Blob::text(parts.join("\n")))
    }
}
