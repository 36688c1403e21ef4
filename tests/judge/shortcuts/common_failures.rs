//! A failure that several programs share is not looked into again for each.

use crate::support::{Folder, needs};
use serde_json::Value;

/// It should print 4.
fn source(student: usize, body: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int student = {student}, a[2];\n\
         a[0] = 0; a[1] = 5; {body} return student - {student}; }}\n"
    )
}

const PRINTS_FIVE: &str = "printf(\"%d\", a[1]);";

struct Graded {
    diagnoses: Vec<Value>,
    checked_builds: usize,
}

fn grade(bodies: &[&str], shortcuts: &str) -> Graded {
    let folder = Folder::exercise(super::DOUBLING);
    for (student, body) in bodies.iter().enumerate() {
        folder.write(&format!("class/s{student}/a.c"), source(student, body));
    }
    let mut command = folder.process_after("", "grade class --exercise ex --out out -v -j 1");
    let output = command.env("JUDGE_SHORTCUTS", shortcuts).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let log = String::from_utf8(output.stderr).unwrap();
    let json: Value = serde_json::from_str(&folder.read("out/results.json")).unwrap();
    let results = json["results"].as_array().unwrap().iter();
    Graded {
        diagnoses: Vec::from_iter(results.map(|it| it["cases"][0]["diagnosis"].clone())),
        checked_builds: log.matches("makes the checked build").count(),
    }
}

#[test]
fn three_programs_clear_a_failure_for_those_with_only_an_array() {
    needs!("gcc");
    let mut bodies = vec![PRINTS_FIVE; 5];
    // The same output, but by way of an unset number.
    bodies.push("int flag; a[1] += flag == (int)0xfefefefe; printf(\"%d\", a[1]);");
    // Another output.
    bodies.push("printf(\"%d\", 6 + (a[a[1] - 3] == 12345));");
    let [quick, plain] = ["on", "off"].map(|it| grade(&bodies, it));
    assert_eq!(quick.diagnoses, plain.diagnoses);
    assert_eq!(quick.diagnoses[5..], ["uninitialised", "bad-access"]);
    assert_eq!([quick.checked_builds, plain.checked_builds], [5, 7]);
}

#[test]
fn a_failure_that_once_came_with_a_bad_access_is_never_cleared() {
    needs!("gcc");
    let past_the_end = "printf(\"%d\", 5 + (a[a[1] - 3] == 12345));";
    let mut bodies = vec![PRINTS_FIVE; 6];
    (bodies[0], bodies[5]) = (past_the_end, past_the_end);
    let quick = grade(&bodies, "on");
    assert_eq!(quick.diagnoses[5], "bad-access");
    assert_eq!(quick.checked_builds, 6);
}
