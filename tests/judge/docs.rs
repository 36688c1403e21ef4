//! The docs' examples, run as they are written.

use crate::support::{Folder, JUDGE, REPOSITORY, cache, needs};
use crate::unit_tests::{junit::has_junit, python::has_pytest};
use std::path::Path;
use std::process::Command;

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{REPOSITORY}/{name}")).unwrap()
}

/// `[..]` stands for any text in a line, and a line `...` for any lines.
fn matches(expected: &str, got: &str) -> bool {
    let line = |line: &str| match line {
        "..." => "(?:.*\n)*".to_owned(),
        _ => regex::escape(line).replace(r"\[\.\.\]", ".*") + "\n",
    };
    regex::Regex::new(&format!(
        "^{}$",
        expected.lines().map(line).collect::<String>()
    ))
    .unwrap()
    .is_match(got)
}

/// Writes each block that names a file and runs each `console` block, in order, in one folder.
fn follow(name: &str) {
    let (folder, text) = (Folder::new(), page(name));
    let path = format!(
        "{}:{}",
        Path::new(JUDGE).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut commands = 0;
    for block in text.split("\n```").skip(1).step_by(2) {
        let (label, body) = block.split_once('\n').unwrap();
        if let Some((_, file)) = label.split_once(" file=") {
            folder.write(file, format!("{body}\n"));
        }
        for example in format!("\n{body}")
            .split("\n$ ")
            .skip(1)
            .filter(|_| label == "console")
        {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = Command::new("sh");
            shell
                .args(["-c", command])
                .current_dir(folder.path(""))
                .env("PATH", &path)
                .env("JUDGE_CACHE", cache())
                .env("LC_ALL", "C.UTF-8");
            let output = shell
                .env_remove("CI")
                .env_remove("GITHUB_ACTIONS")
                .env_remove("COLUMNS")
                .output()
                .unwrap();
            let got = String::from_utf8_lossy(&output.stdout);
            assert!(
                matches(expected, &got) && output.status.code() != Some(2),
                "$ {command}\n{got}{}",
                String::from_utf8_lossy(&output.stderr)
            );
            commands += 1;
        }
    }
    assert!(commands > 0);
}

#[test]
fn the_students_guide() {
    follow("docs/students.md");
}

#[test]
fn the_page_on_locate() {
    needs!("gcc");
    follow("docs/locate.md");
}

#[test]
fn the_instructors_guide() {
    needs!("python3");
    follow("docs/instructors.md");
}

#[test]
fn the_guide_to_unit_tests() {
    if has_junit() && has_pytest() {
        follow("docs/unit-tests.md");
    }
}

#[test]
fn the_page_on_calls() {
    needs!("python3");
    follow("docs/calls.md");
}

#[test]
fn the_references_settings_are_valid() {
    let text = page("docs/reference.md");
    let blocks: Vec<&str> = text
        .split("```toml\n")
        .skip(1)
        .map(|block| block.split("```").next().unwrap())
        .collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        Folder::exercise(&format!("[[case]]\nname = \"a\"\n{block}"))
            .judge(&["list"])
            .assert()
            .success();
    }
}

#[test]
fn every_key_is_documented() {
    fn keys(schema: &serde_json::Value, found: &mut Vec<String>) {
        found.extend(
            schema["properties"]
                .as_object()
                .into_iter()
                .flat_map(|keys| keys.keys().cloned()),
        );
        let inner = schema
            .as_object()
            .into_iter()
            .flat_map(|table| table.values());
        inner
            .chain(schema.as_array().into_iter().flatten())
            .for_each(|value| keys(value, found));
    }
    let manual = [
        "reference",
        "instructors",
        "assignments",
        "languages",
        "grading",
    ]
    .map(|name| page(&format!("docs/{name}.md")))
    .concat();
    let mut all = Vec::new();
    for name in ["course", "exercise"] {
        keys(
            &serde_json::from_str(&page(&format!("docs/{name}.schema.json"))).unwrap(),
            &mut all,
        );
    }
    assert!(all.len() > 50);
    all.retain(|key| {
        ![format!("`{key}`"), format!("{key} = ")]
            .iter()
            .any(|mention| manual.contains(mention))
    });
    assert_eq!(all, [""; 0]);
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let link = regex::Regex::new(r"\]\(([^)#:]*)(?:#([^)]*))?\)").unwrap();
    let docs = std::fs::read_dir(format!("{REPOSITORY}/docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for file in docs
        .chain([Path::new(REPOSITORY).join("README.md")])
        .filter(|path| path.extension() == Some("md".as_ref()))
    {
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
