//! Advice is true, specific and said once, or it is not given. The inputs are in `advice/`.

use crate::support::{Folder, REPOSITORY, needs};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

/// Every row is tried, so that one run shows all that are wrong.
#[derive(Default)]
struct Misses(Vec<String>);

impl Misses {
    fn unless(&mut self, holds: bool, row: &str, got: &str) {
        self.0
            .extend((!holds).then(|| format!("{row}\n    got {got}")));
    }

    #[track_caller]
    fn assert_none(self) {
        assert!(self.0.is_empty(), "\n{}", self.0.join("\n"));
    }
}

/// What a student is told of a case, without the compiler's own words.
fn told(case: &Value) -> String {
    let message = case["message"].as_str().and_then(|it| it.lines().next());
    let advice = case["advice"].as_str();
    format!("{} {}", message.unwrap_or(""), advice.unwrap_or(""))
}

fn rows<T: serde::de::DeserializeOwned>(toml: &str) -> Vec<T> {
    let mut table: BTreeMap<String, Vec<T>> = toml::from_str(toml).unwrap();
    table.remove("row").unwrap()
}

/// `frame` holds `§` and `BODY`, and its lines before that of `§` are not counted.
fn compile_errors(file: &str, frame: &str, table: &str, least: usize) {
    let folder = Folder::exercise("[[case]]\nname = \"a\"\nstdout = \"1\"\n");
    let head = frame.split_once('§').map_or("", |(head, _)| head);
    let indent = if frame.contains('§') { "  " } else { "" };
    let rows = Vec::from_iter(table.lines().filter(|row| !row.starts_with('#')));
    assert!(rows.len() >= least);
    let mut misses = Misses::default();
    for (at, row) in rows.into_iter().enumerate() {
        let [line, words, code] = Vec::from_iter(row.splitn(3, " | "))[..] else {
            panic!("{row}");
        };
        let (body, before) = code.split_once('§').unwrap_or((code, ""));
        let body = Vec::from_iter(body.split('¶').map(|it| format!("{indent}{it}")));
        let source = frame.replace('§', &before.replace('¶', "\n"));
        let result = folder.check(file, source.replace("BODY", &body.join("\n")));
        let line = line.parse::<usize>().unwrap() + head.matches('\n').count();
        let said = told(&result["cases"][0]);
        let is_placed = said.contains(&format!("{file}, line {line}:"));
        misses.unless(
            is_placed && said.to_lowercase().contains(&words.to_lowercase()),
            row,
            &said,
        );
        if at == 0 {
            let path = format!("work/{file}");
            let italian = folder.text(&["--locale", "it", "check", "ex", &path]);
            let is_italian = italian.contains(&format!("{file}, riga {line}: manca"));
            misses.unless(is_italian, row, &italian);
        }
    }
    misses.assert_none();
}

#[test]
fn compile_errors_in_c() {
    let frame = "#include <stdio.h>\n§int main(void) {\nBODY\n}\n";
    compile_errors("a.c", frame, include_str!("advice/c.txt"), 20);
}

#[test]
fn compile_errors_in_cpp() {
    needs!("g++");
    let frame = "#include <cstdio>\n#include <iostream>\n§int main() {\nBODY\n}\n";
    compile_errors("a.cpp", frame, include_str!("advice/cpp.txt"), 20);
}

#[test]
fn compile_errors_in_java() {
    needs!("javac");
    let frame = "class A { § public static void main(String[] a) {\nBODY\n}\n}\n";
    compile_errors("A.java", frame, include_str!("advice/java.txt"), 20);
}

#[test]
fn compile_errors_in_python() {
    needs!("python3");
    compile_errors("a.py", "BODY\n", include_str!("advice/py.txt"), 20);
}

#[test]
fn compile_errors_in_rust() {
    let frame = "§fn main() {\nBODY\n}\n";
    compile_errors("a.rs", frame, include_str!("advice/rs.txt"), 20);
}

#[test]
fn compile_errors_in_javascript() {
    needs!("node");
    compile_errors("a.js", "BODY\n", include_str!("advice/js.txt"), 20);
}

#[test]
fn every_rule_has_its_words_in_english_and_italian() {
    let read = |path: String| std::fs::read_to_string(Path::new(REPOSITORY).join(path)).unwrap();
    for locale in ["en", "it"] {
        let words = read(format!("locales/{locale}/explanations.ftl"));
        for language in ["c", "java", "javascript", "python", "rust"] {
            let rules = read(format!("src/language/{language}/advice.toml"));
            for after in rules.split("advice = \"").skip(1) {
                let id = after.split('"').next().unwrap();
                assert!(words.contains(&format!("\n{id} = ")), "{locale}: {id}");
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Output {
    expected: String,
    got: String,
    compare: Option<String>,
    diagnosis: Option<String>,
    #[serde(default)]
    says: String,
}

#[test]
fn slips_in_the_output() {
    let rows: Vec<Output> = rows(include_str!("advice/outputs.toml"));
    // One program prints whatever it is given, so that each row costs no build.
    let case = |(at, row): (usize, &Output)| {
        let [got, expected] = [&row.got, &row.expected].map(|it| Value::from(it.as_str()));
        let compare = row.compare.as_deref().unwrap_or("lines");
        format!(
            "[[case]]\nname = \"r{at}\"\nargs = [{got}]\nstdout = {expected}\ncompare = \"{compare}\"\n"
        )
    };
    let folder = Folder::exercise(&String::from_iter(rows.iter().enumerate().map(case)));
    let echo = "#include <stdio.h>\nint main(int n, char **v) { fputs(v[n - 1], stdout); }";
    let result = folder.check("a.c", echo);
    let mut misses = Misses::default();
    for (at, row) in rows.iter().enumerate() {
        let case = &result["cases"][at];
        let holds = case["verdict"] == "wrong-answer"
            && case["diagnosis"].as_str() == row.diagnosis.as_deref()
            && case["advice"].as_str().unwrap_or("").contains(&row.says);
        let name = format!("{:?} for {:?}", row.got, row.expected);
        misses.unless(
            holds,
            &name,
            &format!("{}: {}", case["diagnosis"], told(case)),
        );
    }
    misses.assert_none();
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Program {
    name: String,
    /// More keys of the exercise, whose one case has `stdin` and `stdout`.
    #[serde(default)]
    keys: String,
    #[serde(default)]
    stdin: String,
    stdout: Option<String>,
    /// What is handed in, and what lies in the exercise's folder.
    files: BTreeMap<String, String>,
    #[serde(default)]
    course: BTreeMap<String, String>,
    diagnosis: Option<String>,
    /// Each stands in the report exactly once, or not at all.
    #[serde(default)]
    says: Vec<String>,
    #[serde(default)]
    never: Vec<String>,
}

fn programs(table: &str) {
    let mut misses = Misses::default();
    for row in rows::<Program>(table) {
        let stdout = row.stdout.map(|it| format!("stdout = {}", Value::from(it)));
        let folder = Folder::exercise(&format!(
            "{}\n[[case]]\nname = \"a\"\nhint = \"Think again.\"\nstdin = {}\n{}\n",
            row.keys,
            Value::from(row.stdin),
            stdout.unwrap_or_default()
        ));
        for (place, files) in [("work", row.files), ("cases/ex", row.course)] {
            for (name, text) in files {
                folder.write(&format!("{place}/{name}"), text);
            }
        }
        let result = folder.json(&["check", "ex", "work"]);
        let case = &result["results"][0]["cases"][0];
        let report = folder.text(&["check", "ex", "work"]);
        let holds = case["verdict"].as_str().is_some_and(|it| it != "accepted")
            && case["diagnosis"].as_str() == row.diagnosis.as_deref()
            && row.says.iter().all(|it| report.matches(it).count() == 1)
            && !row.never.iter().any(|it| report.contains(it));
        misses.unless(
            holds,
            &row.name,
            &format!("{}\n{report}", case["diagnosis"]),
        );
    }
    misses.assert_none();
}

#[test]
fn programs_in_c_and_cpp() {
    needs!("g++", "python3");
    programs(include_str!("advice/c_programs.toml"));
}

#[test]
fn programs_in_other_languages() {
    needs!("python3", "javac", "node");
    programs(include_str!("advice/other_programs.toml"));
}

/// Nine cases that ask for twice the number, each with its own hint. The last three are hidden.
fn doubling() -> Folder {
    let case = |n: usize| {
        let (twice, hidden) = (2 * n, n > 6);
        format!(
            "[[case]]\nname = \"n{n}\"\nstdin = \"{n}\\n\"\nstdout = \"{twice}\"\nhint = \"Think of {n}.\"\nhidden = {hidden}\n"
        )
    };
    Folder::exercise(&String::from_iter((1..=9).map(case)))
}

fn report(folder: &Folder, file: &str, source: &str) -> String {
    folder.write(file, source);
    crate::check::steady(&folder.text(&["check", "ex", file]))
}

#[test]
fn a_warning_that_explains_every_failure_leads_the_report_once() {
    let source = "#include <stdio.h>\nint main(void) {\n  int v = 0;\n  scanf(\"%d\", v);\n  printf(\"%d\\n\", 2 * v);\n}\n";
    insta::assert_snapshot!(report(&doubling(), "a.c", source));
}

#[test]
fn an_exception_leads_the_report_once() {
    needs!("javac");
    let source = "class A {\n  public static void main(String[] a) {\n    int n = new java.util.Scanner(System.in).nextInt();\n    System.out.println((new int[1])[n]);\n  }\n}\n";
    insta::assert_snapshot!(report(&doubling(), "A.java", source));
}

#[test]
fn many_long_failures_fit_a_screen_and_one_is_shown_whole() {
    let case = |n: usize| {
        let lines = format!("{n}\\n").repeat(12);
        format!(
            "[[case]]\nname = \"n{n}\"\nstdin = \"{lines}\"\nstdout = \"{lines}\"\nhint = \"Think of {n}.\"\n"
        )
    };
    let folder = Folder::exercise(&String::from_iter((1..=60).map(case)));
    let source = "#include <stdio.h>\nint main(void) { int n = 0; while (scanf(\"%d\", &n) == 1) printf(\"%d\\n\", -n); }";
    let all = report(&folder, "a.c", source);
    assert!(
        all.lines().count() <= 36 && all.contains("Think of 1."),
        "{all}"
    );
    let one = folder.text(&["check", "ex", "a.c", "--case", "n7"]);
    assert_eq!(one.matches("  │ 7\n").count(), 12, "{one}");
}

#[test]
fn a_program_that_reads_its_replies_late_is_not_cut_short() {
    needs!("python3");
    let oracle = "import sys\nfor _ in range(1500):\n    print(input(), flush=True)\nsys.exit(42 if input() == 'done' else 43)\n";
    let keys = "io = \"pipe\"\noracle = { program = \"oracle.py\" }\n[[case]]\nname = \"a\"\n";
    let folder = Folder::exercise(keys).with("cases/ex/oracle.py", oracle);
    let source = "#include <stdio.h>\nint main(void) {\n  int n = 0;\n  for (int i = 0; i < 1500; i++) puts(\"1\");\n  fflush(stdout);\n  for (int i = 0; i < 1500; i++) scanf(\"%d\", &n);\n  puts(\"done\");\n}\n";
    assert_eq!(folder.check("a.c", source)["verdict"], "accepted");
}
