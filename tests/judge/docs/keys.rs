//! Every key of course.toml and exercise.toml has an example, and the judge accepts every example.
//!
//! A `toml` block is an exercise.toml, unless its label or its first line names course.toml.

use super::{Block, blocks, pages, read};
use crate::support::Folder;
use serde_json::Value;
use std::collections::BTreeSet;

/// A file's kind, then the keys that lead to a value. In a schema's, `*` stands for any name.
type KeyPath = Vec<String>;

struct Example {
    page: String,
    /// `course` or `exercise`.
    kind: &'static str,
    block: Block,
}

fn examples() -> Vec<Example> {
    let mut examples = Vec::new();
    for page in pages() {
        for block in blocks(&page) {
            let name = block.file().or(block.body.lines().next()).unwrap();
            let kind = match name.ends_with("cases/course.toml") {
                true => "course",
                false => "exercise",
            };
            if block.language() == "toml" {
                let page = page.clone();
                examples.push(Example { page, kind, block });
            }
        }
    }
    examples
}

fn schema(kind: &str) -> Value {
    serde_json::from_str(&read(&format!("docs/{kind}.schema.json"))).unwrap()
}

fn extended(path: &[String], key: &str) -> KeyPath {
    [path, &[key.to_owned()]].concat()
}

fn add_schema_paths(root: &Value, node: &Value, path: &[String], found: &mut BTreeSet<KeyPath>) {
    if !node.is_object() {
        return;
    }
    for (key, inner) in node["properties"].as_object().into_iter().flatten() {
        found.insert(extended(path, key));
        add_schema_paths(root, inner, &extended(path, key), found);
    }
    let any_name = extended(path, "*");
    add_schema_paths(root, &node["additionalProperties"], &any_name, found);
    let named = node["$ref"].as_str();
    let named = named.map(|name| root.pointer(&name[1..]).unwrap());
    let forms = ["anyOf", "allOf", "oneOf"].map(|key| node[key].as_array());
    let forms = forms.into_iter().flatten().flatten();
    for inner in forms.chain(named).chain([&node["items"]]) {
        add_schema_paths(root, inner, path, found);
    }
}

fn add_example_paths(value: &toml::Value, path: &[String], found: &mut BTreeSet<KeyPath>) {
    for (key, inner) in value.as_table().into_iter().flatten() {
        found.insert(extended(path, key));
        add_example_paths(inner, &extended(path, key), found);
    }
    for item in value.as_array().into_iter().flatten() {
        add_example_paths(item, path, found);
    }
}

/// The schema leaves an oracle's options open, but the judge lists them when it meets a wrong one.
fn oracle_paths() -> Vec<KeyPath> {
    let mut paths = vec![Vec::from(
        ["exercise", "oracle", "builtin"].map(String::from),
    )];
    for (table, options) in [
        ("oracle", "program = 'oracle.py', wrong = 1"),
        ("oracle", "builtin = 'mastermind', wrong = 1"),
        ("oracle", "builtin = 'script', wrong = 1"),
        ("oracle.steps", "builtin = 'script', steps = [{wrong = 1}]"),
    ] {
        let folder = Folder::exercise(&format!("oracle = {{ {options} }}\n[[case]]\nname = 'a'"));
        let said = String::from_utf8(folder.judge(&["list"]).output().unwrap().stderr).unwrap();
        let (_, choices) = said.split_once("choose from ").expect(&said);
        for key in choices.lines().next().unwrap().split(", ") {
            let path = format!("exercise.{table}.{key}");
            paths.push(path.split('.').map(String::from).collect());
        }
    }
    paths
}

/// A setting means the same in a course, an exercise, a group and a case, so one example serves.
fn without_levels(paths: BTreeSet<KeyPath>) -> BTreeSet<KeyPath> {
    let (course, exercise) = (schema("course"), schema("exercise"));
    let keys_of_a_case = &exercise["definitions"]["CaseKeys"]["properties"];
    let is_setting =
        |key: &String| course["properties"][key].is_object() && keys_of_a_case[key].is_object();
    let shorten = |path: KeyPath| {
        let start = 1 + usize::from(["group", "case"].contains(&path[1].as_str()));
        match path.get(start).is_some_and(is_setting) {
            true => [&["setting".to_owned()], &path[start..]].concat(),
            false => path,
        }
    };
    paths.into_iter().map(shorten).collect()
}

/// The keys that none of these TOML texts has, each given with its kind.
fn keys_without_example<'a>(texts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<String> {
    let (mut wanted, mut shown) = (BTreeSet::from_iter(oracle_paths()), BTreeSet::new());
    for kind in ["course", "exercise"] {
        let schema = schema(kind);
        add_schema_paths(&schema, &schema, &[kind.to_owned()], &mut wanted);
    }
    for (kind, text) in texts {
        let table = toml::Value::Table(text.parse().expect(text));
        add_example_paths(&table, &[kind.to_owned()], &mut shown);
    }
    let shown = without_levels(shown);
    let is_shown = |key: &KeyPath| {
        let fits = |(wanted, got): (&String, &String)| wanted == "*" || wanted == got;
        let mut as_long = shown.iter().filter(|path| path.len() == key.len());
        as_long.any(|path| key.iter().zip(path).all(fits))
    };
    let missing = without_levels(wanted).into_iter();
    let missing = missing.filter(|key| !is_shown(key));
    missing.map(|key| key.join(".")).collect()
}

#[test]
fn every_key_has_an_example() {
    let examples = examples();
    let texts = examples.iter().map(|it| (it.kind, it.block.body.as_str()));
    assert_eq!(keys_without_example(texts), [""; 0]);
}

#[test]
fn a_key_counts_only_in_its_own_place() {
    let text = "# scoring = 'all'\ntitle = 'locate = 1'\n[[case]]\npoints = 1\nlimits.cpu = '1s'";
    let missing = keys_without_example([("exercise", text)]);
    let lacks = |key: &str| missing.iter().any(|it| it == key);
    for key in [
        "exercise.group.scoring",
        "exercise.locate",
        "exercise.rubric.points",
        "course.title",
        "course.assignment.*.late.per",
        "setting.language.*.project.output",
        "setting.expect_files.*.snapshot",
        "setting.oracle.steps.send",
    ] {
        assert!(lacks(key), "{key}");
    }
    for key in [
        "exercise.title",
        "exercise.case.points",
        "setting.limits.cpu",
    ] {
        assert!(!lacks(key), "{key}");
    }
}

/// What the examples name, in an exercise's folder.
const NAMED_FILES: [&str; 11] = [
    "big.txt",
    "check.py",
    "drivers/sort/c/driver.c",
    "generator.py",
    "long.in",
    "long.out",
    "oracle.py",
    "provided/Makefile",
    "provided/list.h",
    "requirements.txt",
    "sum.test.js",
];

/// An example that is a file of a session is tried by that session.
#[test]
fn the_judge_accepts_every_other_example() {
    let mut examples = examples();
    examples.retain(|example| example.block.file().is_none());
    assert!(examples.len() > 10);
    for Example { page, kind, block } in examples {
        let folder = Folder::new();
        for name in NAMED_FILES {
            folder.write(&format!("cases/ex/{name}"), "");
        }
        // Files under data/ make a case: for an example that has none, or whose group takes them.
        let table: toml::Table = block.body.parse().unwrap();
        if !table.contains_key("case") || block.body.contains("data = ") {
            folder.write("cases/ex/data/secret/1.in", "");
            folder.write("cases/ex/data/secret/1.ans", "");
        }
        folder.write(
            "cases/ex/tests/ListTest.java",
            "import org.junit.Test;\npublic class ListTest { @Test public void removes() {} }",
        );
        if kind == "course" {
            folder.write("cases/course.toml", &block.body);
            for name in ["ex", "average", "leap"] {
                let file = format!("cases/{name}/exercise.toml");
                folder.write(&file, "[[case]]\nname = 'a'");
            }
        } else {
            folder.write("cases/ex/exercise.toml", &block.body);
        }
        let output = folder.judge(&["list"]).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{page}:\n{}{said}", block.body);
    }
}
