//! A failure counts only where a program that is known to be right passes.

use super::*;

const GRADE: &str = "grade class --exercise double --out out";

fn class() -> Lab {
    Lab::with_class(&[
        ("ada.c", RIGHT),
        ("bea.c", SQUARE),
        ("ugo.c", "int main(void) { int }"),
    ])
}

#[test]
fn a_reference_that_fails_a_case_leaves_every_mark_blank_until_it_is_mended() {
    let lab = class();
    lab.write("reference/double/solution.c", RIGHT);
    lab.edit("cases/double/exercise.toml", "1462", "1463");
    let said = lab.run(GRADE).code(2).get_output().stdout.clone();
    assert_has(
        &String::from_utf8(said).unwrap(),
        &["the reference of double gets wrong-answer"],
    );
    assert_eq!(lab.grades(), ["ada,ada,,", "bea,bea,,", "ugo,ugo,,"]);
    assert!(!lab.read("out/feedback/ada.html").contains("1463"));
    lab.edit("cases/double/exercise.toml", "1463", "1462");
    lab.says(GRADE);
    assert_eq!(lab.grades(), ["ada,ada,3,3", "bea,bea,2,2", "ugo,ugo,0,0"]);
}

#[test]
fn a_reference_that_does_not_build_puts_only_failed_builds_in_doubt() {
    let lab = class();
    lab.write(
        "reference/double/solution.c",
        format!("#include <gmp_gone.h>\n{RIGHT}"),
    );
    lab.run(GRADE).code(2);
    assert_eq!(lab.grades(), ["ada,ada,3,3", "bea,bea,2,2", "ugo,ugo,,"]);
}

#[test]
fn a_reference_whose_toolchain_is_missing_gives_way_to_the_small_program() {
    let lab = class();
    lab.write(
        "cases/course.toml",
        "[language.rust]\nbuild = [\"no-such-rustc\", \"{main}\"]",
    );
    lab.write("reference/double/solution.rs", "fn main() {}");
    lab.says(GRADE);
    assert_eq!(lab.grades(), ["ada,ada,3,3", "bea,bea,2,2", "ugo,ugo,0,0"]);
}

/// Without isolation, so that the compiler can count its builds.
#[test]
fn what_failed_before_a_control_did_is_not_kept() {
    let [b, c] = ["b", "c"].map(|name| format!("{RIGHT}// {name}\n"));
    let lab = Lab::with_class(&[("a.c", RIGHT), ("b.c", &b), ("c.c", &c)]);
    let builds = lab.shared_file("builds").display().to_string();
    // From its third build on, every program that the compiler makes is wrong.
    lab.install("gcc", &format!(
        "PATH=/usr/bin:/bin\n[ \"$1\" = --version ] || echo >> {builds}
         [ $(wc -l < {builds}) -lt 3 ] || exec gcc -w '-Dmain(x)=main(x) {{ return 0; }} int other(x)' \"$@\"
         exec gcc \"$@\""
    ));
    let grade = || {
        lab.process_after("", &format!("{GRADE} --isolation none --jobs 1"))
            .assert()
    };
    let is_right_or_blank = |row: &String| row.ends_with(",3,3") || row.ends_with(",,");
    grade().code(2);
    assert!(
        lab.grades().iter().all(is_right_or_blank),
        "{:?}",
        lab.grades()
    );
    fs::remove_file(lab.path("tools/bin/gcc")).unwrap();
    grade().success();
    assert_eq!(lab.grades(), ["a,a,3,3", "b,b,3,3", "c,c,3,3"]);
}
