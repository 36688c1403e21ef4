//! The Java compiler that stays running.

use super::{Run, with_samples};
use crate::support::{Folder, needs};

pub const SERVED: &str = "built by the running Java compiler";
const STARTED: &str = "starts a Java compiler";

fn printing(value: &str) -> String {
    format!(
        "public class Main {{ public static void main(String[] a) {{ System.out.println({value}); }} }}\n"
    )
}

#[test]
fn one_compiler_serves_all_as_javac_would_and_keeps_nothing_of_any() {
    needs!("javac");
    let uses_helper = printing("Helper.four()");
    let unchecked = printing("new java.util.ArrayList() {{ add(new Integer(4)); }}.get(0)");
    let packaged = format!("package città;\n{}", printing("4"));
    let folder = with_samples(
        "",
        &[
            ("accepted/a/Main.java", &uses_helper),
            (
                "accepted/a/Helper.java",
                "class Helper { static int four() { return 4; } }",
            ),
            ("accepted/b/Main.java", &unchecked),
            ("accepted/c/città/Main.java", &packaged),
            ("wrong-answer/a/Main.java", &uses_helper),
            (
                "wrong-answer/a/Helper.java",
                "class Helper { static int four() { return 5; } }",
            ),
            ("compile-error/a/Main.java", &uses_helper),
            ("compile-error/b/Main.java", &printing("\"è\" - 1")),
        ],
    );
    let run = Run::both_ways(&folder, "", "verify");
    run.assert_samples(6);
    assert!(
        run.count(STARTED) == 1 && run.count(SERVED) >= 6,
        "{}",
        run.log
    );
    assert!(run.built.len() >= 6);
}

#[test]
fn after_a_fault_javac_decides_and_another_compiler_is_started() {
    needs!("javac");
    // Too deep for the running compiler's stack, and not for javac's.
    let deep = printing(&format!("4{}", " + a.length".repeat(700)));
    let folder = with_samples(
        "",
        &[
            ("accepted/a/Main.java", &deep),
            ("accepted/b/Main.java", &printing("4")),
        ],
    );
    let run = Run::both_ways(&folder, "", "verify");
    run.assert_samples(2);
    let counts = [STARTED, "gave no answer"].map(|words| run.count(words));
    assert!(counts == [2, 1] && run.count(SERVED) > 0, "{}", run.log);
}

#[test]
fn javac_itself_gets_other_options_and_whatever_could_be_a_plug_in() {
    needs!("javac");
    let own_command = "language.java.build = ['javac', '-d', '.', '{sources}']";
    let own_variable = "language.java.env.JDK_JAVAC_OPTIONS = '-g'";
    for settings in [own_command, own_variable] {
        let folder = with_samples(settings, &[("accepted/Main.java", &printing("4"))]);
        let run = Run::of(&folder, "on", "", "verify");
        run.assert_samples(1);
        assert_eq!(run.count(STARTED), 0, "{}", run.log);
    }
    let folder = with_samples("", &[])
        .with("work/Main.java", printing("4"))
        .with("work/META-INF/Note.java", "class Note {}");
    let run = Run::of(&folder, "on", "", "check ex work");
    assert_eq!(run.json["results"][0]["verdict"], "accepted");
    assert_eq!(run.count(STARTED), 0, "{}", run.log);
}

/// The order of a `HashMap` with enums for keys follows these numbers.
#[test]
fn the_settings_for_a_quick_start_change_no_hash_code() {
    needs!("javac");
    let recipe: toml::Table =
        toml::from_str(include_str!("../../../src/language/java/recipe.toml")).unwrap();
    let mut words = recipe["run"].as_array().unwrap().clone();
    words.retain(|word| !word.as_str().unwrap().starts_with("-XX:Tier"));
    let plain = format!("language.java.run = {}", toml::Value::from(words));
    let source = printing(
        "new java.util.Scanner(System.in).nextInt() + \" hash \" + new Object().hashCode()",
    );
    let hash = |settings: &str| {
        let folder: Folder = with_samples(settings, &[]).with("Main.java", &source);
        let report = folder.text(&["check", "ex", "Main.java"]);
        let after = report.split_once("2 hash ").expect(&report).1;
        String::from_iter(after.chars().take_while(char::is_ascii_digit))
    };
    assert_eq!(hash(""), hash(&plain));
}

#[test]
fn watch_keeps_its_compiler_from_one_save_to_the_next() {
    use std::io::{BufRead, BufReader};
    needs!("javac");
    let folder = with_samples("", &[]).with("work/Main.java", printing("5"));
    let mut command = folder.process_after("", "-v check ex work --watch 2>&1");
    let mut judge = command
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines();
    let mut next_check = || {
        let lines = lines.by_ref().map_while(Result::ok);
        String::from_iter(lines.take_while(|line| !line.contains("Ctrl")))
    };
    let first = next_check();
    folder.write("work/Main.java", printing("4"));
    let second = next_check();
    judge.kill().unwrap();
    judge.wait().unwrap();
    assert!(first.contains(STARTED), "{first}");
    assert!(
        second.contains(SERVED) && !second.contains(STARTED),
        "{second}"
    );
}
