//! `--shard` and `judge merge`.

use crate::grade::regrading::{slow_class, start};
use crate::grade::{Lab, RIGHT, SQUARE, WRONG, ZERO, assert_has};
use std::fs;

fn shard(which: &str, out: &str) -> String {
    format!("grade class --exercise double --shard {which} --out {out}")
}

#[test]
fn merged_shards_give_the_files_of_a_single_run() {
    let lab = Lab::with_class(&[
        ("ada.c", RIGHT),
        ("bea.c", RIGHT),
        ("cid.c", SQUARE),
        ("dan.c", ZERO),
        ("eva.c", WRONG),
        ("fay.rar", "Rar!"),
    ]);
    lab.write(
        "roster.csv",
        "id,team\nada,\nbea,\ncid,a\ndan,\neva,\nfay,\ngil,a\nhal,\n",
    );
    lab.write(
        "export.csv",
        "Student,ID,SIS Login ID,double (2)\nPoints Possible,,,9\nCid,5,cid,\nGil,6,gil,\n",
    );
    let options = "--roster roster.csv --gradebook export.csv --reveal";
    lab.says(&format!(
        "grade class --exercise double --out single {options}"
    ));
    // More shards than there is work for.
    for n in 1..=6 {
        lab.says(&format!(
            "{} {options}",
            shard(&format!("{n}/6"), &format!("s{n}"))
        ));
        assert!(!lab.path(&format!("s{n}/grades.csv")).exists());
    }
    fs::rename(lab.path("cases"), lab.path("elsewhere")).unwrap();
    assert_has(
        &lab.says("merge s3 s1 s2 s6 s5 s4 --out out"),
        &["Merged 6 shards"],
    );
    for name in [
        "grades.csv",
        "gradebook.csv",
        "report.html",
        "feedback.zip",
        "overrides.csv",
        "students/cid.html",
        "sources/double.dolos.zip",
    ] {
        let [single, merged] = ["single", "out"]
            .map(|folder| fs::read(lab.path(&format!("{folder}/{name}"))).unwrap());
        assert!(single == merged, "{name}");
    }
    assert_eq!(
        lab.says("explain gil --out out").lines().next(),
        Some("Gil (gil): 2 / 3")
    );
    fs::rename(lab.path("elsewhere"), lab.path("cases")).unwrap();
    assert_has(
        &lab.says(&format!(
            "grade class --exercise double --out out {options}"
        )),
        &["Ran 0 cases"],
    );
}

#[test]
fn a_missing_repeated_or_foreign_shard_is_named_and_nothing_is_written() {
    let lab = Lab::with_class(&[("ada.c", RIGHT), ("ugo.c", ZERO)]);
    for (which, out) in [
        ("1/3", "a"),
        ("2/3", "b"),
        ("3/3", "c"),
        ("2/3", "again"),
        ("2/2", "half"),
    ] {
        lab.says(&shard(which, out));
    }
    lab.write("class/eva.c", SQUARE);
    lab.says(&shard("3/3", "class2"));
    lab.edit("cases/double/exercise.toml", "1462", "1463");
    lab.says(&shard("3/3", "course2"));
    for (folders, cause) in [
        ("a c", "shard 2/3 is missing"),
        (
            "a b c again",
            "shard 2/3 in again is repeated: b holds it too",
        ),
        (
            "a b class2",
            "shard 3/3 in class2 is foreign: it is of another class",
        ),
        (
            "course2 a b",
            "shard 3/3 in course2 is foreign: it was judged on another course",
        ),
        (
            "a half c",
            "shard 2/2 in half is foreign: the rest are shares of 3",
        ),
        ("a b c cases", "cases is not a shard"),
    ] {
        lab.refuses(&format!("merge {folders} --out out"), cause);
        assert!(!lab.path("out").exists());
    }
    lab.refuses("merge a b c --out a", "lies inside a");
    lab.refuses(&shard("0/3", "x"), "from 1 to N");
}

#[test]
fn a_killed_shard_is_unfinished_until_it_is_run_again() {
    let lab = slow_class();
    let mut run = start(&lab, &shard("1/1", "a"), "a");
    run.kill().unwrap();
    run.wait().unwrap();
    lab.refuses("merge a --out out", "shard 1/1 in a is unfinished");
    assert!(!lab.says(&shard("1/1", "a")).contains("in 6 of 6"));
    lab.says("merge a --out out");
    assert_eq!(lab.grades().len(), 6);
}
