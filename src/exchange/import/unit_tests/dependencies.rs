//! The libraries that a project uses. Jars and a Cargo.toml come along; the rest can only be named.

use super::test_files::is_generated;
use crate::exchange::import::draft::Draft;
use crate::exchange::import::source::base;
use crate::exchange::toml_text::table;
use crate::exchange::tree::{Blob, Tree};
use crate::exchange::{Result, refuse, some_of};
use regex::Regex;
use toml::{Table, Value};

const CARGO_MANIFEST: &str = "Cargo.toml";
/// Each file that lists libraries, and the pattern that finds one's name in it.
const LISTS: [(&str, &str); 4] = [
    ("pom.xml", r"(?s)<dependency>.*?<artifactId>\s*([\w.-]+)"),
    ("build.gradle", GRADLE),
    ("build.gradle.kts", GRADLE),
    ("requirements.txt", r"(?m)^\s*([A-Za-z][\w.-]*)"),
];
const GRADLE: &str = r#"(?mi)^\s*\w*(?:implementation|compile|api)[\s(]+["'][\w.-]+:([\w.-]+)"#;
/// The judge finds or supplies these.
const OF_FRAMEWORKS: [&str; 6] = [
    "junit",
    "hamcrest",
    "assertj",
    "jh61b",
    "gradescope",
    "pytest",
];

pub fn add(files: &Tree, draft: &mut Draft) -> Result<()> {
    let is_jar = |(path, _): &(&String, _)| path.ends_with(".jar") && !is_generated(path);
    let jars = files.iter().filter(is_jar);
    let jars =
        Tree::from_iter(jars.map(|(path, blob)| (format!("lib/{}", base(path)), blob.clone())));
    let has_jar = |name: &str| jars.keys().any(|jar| jar.contains(name));
    for (file, pattern) in LISTS {
        let Some(list) = files.get(file) else {
            continue;
        };
        let (text, pattern) = (
            list.read()?,
            Regex::new(pattern).expect("the pattern is fixed"),
        );
        let names = pattern
            .captures_iter(&text)
            .map(|found| found[1].to_owned());
        let is_needed = |name: &String| {
            !OF_FRAMEWORKS.iter().any(|own| name.starts_with(own)) && !has_jar(name)
        };
        let needed = Vec::from_iter(names.filter(is_needed));
        if !needed.is_empty() {
            draft.notes.push(format!(
                "{file} names libraries, which the judge does not download; if the tests or the students use them, name them in course.toml, as `language.java.classpath` or `language.python.requirements`: {}",
                some_of(&needed)
            ));
        }
    }
    if !jars.is_empty() {
        let java = table! { "classpath" => vec!["lib/*.jar"] };
        draft
            .keys
            .insert("language".into(), table! { "java" => java }.into());
        draft.files.extend(jars);
    }
    Ok(())
}

/// The project's Cargo.toml, with the solution's crates too, since a submission gets only these.
pub fn add_cargo_manifest(files: &Tree, solution: &Tree, draft: &mut Draft) -> Result<()> {
    let mut manifests = [files, solution].into_iter();
    let Some(own) = manifests.find_map(|files| files.get(CARGO_MANIFEST)) else {
        return Ok(());
    };
    let parse = |blob: &Blob| blob.read().ok()?.parse::<Table>().ok();
    let Some(mut manifest) = parse(own) else {
        refuse!("its {CARGO_MANIFEST} is not valid TOML; `cargo check` says where");
    };
    let of_solution = solution.get(CARGO_MANIFEST).and_then(parse);
    if let Some(Value::Table(more)) = of_solution.and_then(|mut it| it.remove("dependencies"))
        && let Value::Table(crates) = manifest
            .entry("dependencies")
            .or_insert(Table::new().into())
    {
        crates.extend(more);
    }
    // The files that these name are not in the exercise's folder, and `cargo fetch` would miss them.
    let targets = ["lib", "bin", "bench", "example", "test"].map(|key| manifest.remove(key));
    if let [Some(library), ..] = &targets
        && let (Some(name), Some(Value::Table(package))) =
            (library.get("name"), manifest.get_mut("package"))
    {
        package.insert("name".into(), name.clone());
    }
    let text = Blob::text(manifest.to_string());
    draft.files.insert(CARGO_MANIFEST.into(), text);
    Ok(())
}
