//! `judge doctor`, and asking for a level that is not to be had.

use super::lab::{Lab, PRINTS_OK, Setting, case};
use crate::support::needs;
use serde_json::Value;
use std::fs;
use std::process::Output;

fn doctor(lab: &Lab, path: Option<&str>, flags: &[&str]) -> Output {
    let mut judge = lab.judge();
    judge.args(["doctor", "--course", "course"]).args(flags);
    judge
        .envs(path.map(|path| ("PATH", lab.path(path))))
        .output()
        .unwrap()
}

fn lab(setting: Setting, recipes: &str) -> Lab {
    let lab = Lab::new(setting);
    lab.exercise(&case("only", &[], PRINTS_OK));
    lab.write("course/cases/course.toml", recipes);
    lab
}

#[test]
fn every_language_is_built_and_run_inside() {
    needs!("gcc", "g++", "javac", "python3", "rustc");
    let output = doctor(&lab(Setting::best(), ""), None, &["--format", "json"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["isolation"], Setting::best().level);
    let languages = report["languages"].as_array().unwrap();
    let working = languages
        .iter()
        .filter(|it| it["state"] == "works" && it["message"].is_null());
    let names: Vec<_> = working.map(|it| it["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["c", "cpp", "java", "python", "rust"], "{report:#}");
    assert!(output.status.success());
}

#[test]
fn a_missing_toolchain_is_told_from_a_broken_one() {
    let recipe =
        "[language.sh]\nextensions = [\"sh\"]\nrun = [\"/bin/sh\", \"{folder}/{main}\"]\nhello =";
    for (hello, state, exit) in [("echo ok", "works", 0), ("exit 1", "broken", 1)] {
        let lab = lab(Setting::best(), &format!("{recipe} {hello:?}"));
        let output = doctor(&lab, Some("nowhere"), &[]);
        let report = String::from_utf8(output.stdout).unwrap();
        let row = |name: &str| {
            report
                .lines()
                .find(|it| it.trim().starts_with(name))
                .unwrap()
        };
        assert!(row("sh ").contains(state), "{report}");
        assert!(row("java ").contains("missing") && row("java ").contains("install"));
        assert_eq!(output.status.code(), Some(exit));
    }
}

#[test]
fn what_an_old_kernel_lacks_is_said() {
    let report = |landlock, flags: &[&str]| {
        let setting = Setting {
            landlock: Some(landlock),
            ..Setting::ordinary("confined")
        };
        doctor(&lab(setting, ""), Some("nowhere"), flags)
    };
    let old = String::from_utf8(report("1", &["--isolation", "confined"]).stdout).unwrap();
    assert!(old.contains("Linux 6.12"), "{old}");
    let without = String::from_utf8(report("0", &[]).stdout).unwrap();
    assert!(without.starts_with("Isolation: none\n"), "{without}");
    assert!(without.contains("unavailable") && without.contains("lsm="));

    let italian = ["--locale", "it"];
    let old = report("1", &[&italian[..], &["--isolation", "confined"]].concat());
    let old = String::from_utf8(old.stdout).unwrap();
    assert!(old.contains("Nota: prima di Linux 6.12"), "{old}");
    let without = String::from_utf8(report("0", &italian).stdout).unwrap();
    assert!(without.contains("serve Linux 5.13"), "{without}");
}

#[test]
fn a_level_that_is_not_to_be_had_runs_nothing() {
    for level in ["full", "confined"] {
        let lab = lab(
            Setting {
                landlock: Some("0"),
                ..Setting::own(level)
            },
            "",
        );
        let output = lab.check_command(&lab.submit("limits.c")).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            said.contains(&format!("isolation `{level}` is not available")),
            "{said}"
        );
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(fs::read_dir(lab.path("tmp")).unwrap().next().is_none());
    }
}
