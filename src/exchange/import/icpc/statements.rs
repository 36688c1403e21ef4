//! A package's title and statements, with the samples and credits that a contest would add to them.

use super::metadata::scalar;
use super::package::Package;
use crate::exchange::Result;
use crate::exchange::import::draft::Draft;
use crate::exchange::import::source::split_ending;
use crate::exchange::import::statement::{self, KINDS};
use crate::exchange::tree::{self, Blob};
use serde_json::Value;
use std::collections::BTreeMap;

/// A longer sample stays under data/ alone.
const LONGEST_EXAMPLE: usize = 4096;

pub fn add(package: &Package<'_>, draft: &mut Draft) -> Result<()> {
    let mut files = tree::under(package.files, "problem_statement");
    files.extend(tree::under(package.files, "statement"));
    // DOMjudge keeps its statement at the top.
    files.extend(
        package
            .files
            .iter()
            .filter(|(path, _)| language_and_rank(path).is_some())
            .map(|(path, blob)| (path.clone(), blob.clone())),
    );
    let mut best: BTreeMap<String, (usize, String)> = BTreeMap::new();
    for (path, blob) in &mut files {
        let Some((language, rank)) = language_and_rank(path) else {
            continue;
        };
        if !path.ends_with(".pdf") {
            *blob = package.metadata.with_constants(blob)?;
        }
        if best.get(&language).is_none_or(|(better, _)| rank < *better) {
            best.insert(language, (rank, path.clone()));
        }
    }
    let mut titles = titles(package);
    let default = if best.contains_key("en") {
        Some("en")
    } else {
        best.keys().next().map(String::as_str)
    };
    let ending = examples(package)? + &credits(&package.metadata.yaml);
    for (language, (_, path)) in &best {
        let text = statement::convert(path, &files, language, draft)?;
        let mut text = text
            .replace("{{nextsample}}", "")
            .replace("{{remainingsamples}}", "");
        let heading = statement::heading(&text).map(str::to_owned);
        if let Some(title) = titles
            .get(language)
            .or(titles.values().next())
            .filter(|_| heading.as_deref().is_none_or(str::is_empty))
        {
            text = format!(
                "# {title}\n\n{}",
                text.trim_start().trim_start_matches("#\n").trim_start()
            );
        }
        if let Some(heading) = heading {
            titles.entry(language.clone()).or_insert(heading);
        }
        let name = if default == Some(language) {
            "statement.md".into()
        } else {
            format!("statement.{language}.md")
        };
        draft
            .files
            .insert(name, Blob::text(format!("{}\n{ending}", text.trim_end())));
    }
    match titles.values().collect::<Vec<_>>().as_slice() {
        [] => None,
        [only] => draft.keys.insert("title".into(), only.as_str().into()),
        _ => draft.keys.insert("title".into(), titles.into()),
    };
    Ok(())
}

/// For `problem.sv.tex` and the like. A course tells languages apart, but not their regions.
fn language_and_rank(path: &str) -> Option<(String, usize)> {
    let (stem, ending) = split_ending(path);
    let language = match stem.strip_prefix("problem")? {
        "" => "en",
        tag => tag.strip_prefix('.')?.split('-').next()?,
    };
    let rank = KINDS.iter().position(|kind| *kind == ending)?;
    language
        .chars()
        .all(|c| c.is_ascii_lowercase())
        .then(|| (language.to_owned(), rank))
}

fn titles(package: &Package<'_>) -> BTreeMap<String, String> {
    match &package.metadata.yaml["name"] {
        Value::Object(names) => {
            let title = |(tag, name): (&String, _)| {
                Some((tag.split('-').next()?.to_owned(), scalar(name)?))
            };
            names.iter().filter_map(title).collect()
        }
        name => scalar(name)
            .or(package.metadata.ini("name").map(str::to_owned))
            .map(|name| ("en".to_owned(), name))
            .into_iter()
            .collect(),
    }
}

fn examples(package: &Package<'_>) -> Result<String> {
    let samples = tree::under(package.files, "data/sample");
    let mut text = String::new();
    let marker = if package.metadata.is("interactive") {
        ".interaction"
    } else {
        ".in"
    };
    for stem in samples
        .keys()
        .filter_map(|path| path.strip_suffix(marker))
        .filter(|stem| !stem.contains(".files/"))
    {
        let first = |endings: &[&str]| {
            endings
                .iter()
                .find_map(|ending| samples.get(&format!("{stem}.{ending}")))
        };
        let parts = match first(&["interaction"]) {
            Some(dialogue) => vec![(
                "The program reads the lines marked `<`, and prints those marked `>`:",
                Some(dialogue),
            )],
            None => vec![
                ("Input:", first(&["in.statement", "in"])),
                ("Output:", first(&["ans.statement", "out", "ans"])),
            ],
        };
        let mut example = format!("\n## Sample {stem}\n");
        for (caption, blob) in parts {
            let content = blob.map_or(Ok(String::new()), Blob::read)?;
            example += &format!("\n{caption}\n\n{}", crate::text::fenced("", &content));
        }
        if example.len() <= LONGEST_EXAMPLE {
            text += &example;
        }
    }
    Ok(text)
}

/// Most licences ask that these stay with the problem.
fn credits(yaml: &Value) -> String {
    fn names(value: &Value) -> Vec<String> {
        match value {
            Value::Array(items) => items.iter().flat_map(names).collect(),
            Value::Object(keys) => keys
                .get("name")
                .or(keys.get("authors"))
                .map_or(Vec::new(), names),
            _ => scalar(value).into_iter().collect(),
        }
    }
    let fields = [
        ("Author", "author"),
        ("Author", "credits"),
        ("Source", "source"),
        ("Rights owner", "rights_owner"),
        ("Licence", "license"),
    ];
    let credit = |(label, key): &(&str, &str)| {
        Some(names(&yaml[key]).join(", "))
            .filter(|names| !names.is_empty())
            .map(|names| format!("{label}: {names}."))
    };
    let credits: Vec<String> = fields.iter().filter_map(credit).collect();
    if credits.is_empty() {
        String::new()
    } else {
        format!("\n{}\n", credits.join(" "))
    }
}
