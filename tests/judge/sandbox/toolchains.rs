//! Real toolchains work inside, wherever they are installed.

use super::lab::{Lab, PRINTS_OK, Setting, case};
use crate::support::needs;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

const SMALL: &str = r#"limits = { cpu = "5s", memory = "64MiB" }"#;

fn both_levels() -> [Setting; 2] {
    [Setting::best(), Setting::own("confined")]
}

#[test]
fn a_hog_gets_memory_limit_in_every_language() {
    needs!("g++", "python3", "rustc");
    for setting in both_levels() {
        let lab = Lab::new(setting);
        lab.exercise(&format!("{SMALL}\n{}", case("hog", &[], PRINTS_OK)));
        for hog in ["hog.c", "hog.cpp", "hog.py", "hog.rs"] {
            let checked = lab.check(&lab.submit(hog));
            checked.expect("hog", "memory-limit", "");
            let peak = checked.case("hog")["memory_kib"].as_u64().unwrap();
            assert!(peak < 512 * 1024, "{hog} was stopped only at {peak} KiB");
        }
    }
}

#[test]
fn java_starts_under_a_small_limit_and_is_held_to_it() {
    needs!("javac");
    for setting in [Setting::best(), Setting::ordinary("confined")] {
        let lab = Lab::new(setting);
        let cases = case("hog", &[], PRINTS_OK) + &case("modest", &["modest"], PRINTS_OK);
        lab.exercise(&format!("{SMALL}\n{cases}"));
        let checked = lab.check(&lab.submit("Hog.java"));
        checked.expect("modest", "accepted", "");
        checked.expect("hog", "memory-limit", "");
    }
}

/// Laid out as SDKMAN does it: a `current` link to a version, whose program reads a file beside it.
#[test]
fn a_toolchain_in_the_home_folder_opens_no_more_of_it() {
    let tool = "#!/bin/sh\ncat \"${0%/*}/../lib/word\"\ncat \"${0%/*}/../../../../secret\" 2>/dev/null\ntrue\n";
    for setting in Setting::isolated() {
        let lab = Lab::new(setting);
        lab.write("home/secret", "escaped\n");
        lab.write("home/.sdk/word/1.0/lib/word", "ok\n");
        let tool = lab.write("home/.sdk/word/1.0/bin/word", tool);
        fs::set_permissions(tool, fs::Permissions::from_mode(0o755)).unwrap();
        symlink("1.0", lab.path("home/.sdk/word/current")).unwrap();
        let language = "[language.word]\nextensions = [\"word\"]\nrun = [\"word\"]";
        lab.exercise(&format!("{language}\n{}", case("only", &[], PRINTS_OK)));
        let mut judge = lab.check_command(&lab.write("submission/say.word", "say\n"));
        let path = format!(
            "{}:/usr/bin:/bin",
            lab.path("home/.sdk/word/current/bin").display()
        );
        lab.result_of(judge.env("PATH", path))
            .expect("only", "accepted", "");
    }
}
