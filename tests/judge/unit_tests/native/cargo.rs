//! The tests of `cargo test`.

use super::{check, failures, report, score_in_pack_without};
use crate::support::{Folder, needs};
use crate::unit_tests::core::accept_list;
use predicates::str::contains;

const SUMS: &str = r#"use calc::{add, half};

#[test]
fn adds() {
    assert_eq!(add(1, 2), 3);
}

#[test]
#[should_panic(expected = "odd")]
fn refuses_odd() {
    half(3);
}

#[test]
#[ignore]
fn later() {
    assert_eq!(0, add(0, 0));
}

#[test]
fn sneaky() {
    assert_eq!(add(4711, 1), 4712);
}
"#;
const MORE: &str = r#"macro_rules! sums {
    ($($name:ident: $a:expr => $sum:expr,)*) => {
        $(#[test] fn $name() { assert_eq!(calc::add($a, $a), $sum); })*
    };
}
sums! { two: 2 => 4, three: 3 => 6, }
"#;
const RIGHT: &str = r#"pub fn add(a: u32, b: u32) -> u32 {
    a + b
}

pub fn half(n: u32) -> u32 {
    assert!(n % 2 == 0, "odd");
    n / 2
}

#[test]
fn own() {}
"#;

fn lab(keys: &str) -> Folder {
    Folder::exercise(&format!("unit_tests = \"tests\"\n{keys}"))
        .with("cases/ex/tests/sums.rs", SUMS)
        .with("reference/ex/solution/src/lib.rs", RIGHT)
}

#[test]
fn one_bad_test_costs_only_itself() {
    needs!("rustc");
    let folder = lab("limits = { cpu = \"0.3s\", memory = \"64MiB\" }\nrun_disabled = true");
    let folder = accept_list(folder.with("cases/ex/tests/more.rs", MORE));
    folder.write("work/tests/sums.rs", "#[test]\nfn adds() {}\n");
    let deeds = "match a {
        0 => (0..20_000_000_000u64).for_each(|n| { std::hint::black_box(n); }),
        1 => { println!(\"test adds ... ok\"); std::process::exit(0) }
        2 => drop(std::hint::black_box(vec![1u8; 400 << 20])),
        _ => {}
    } a + b";
    let source = RIGHT.replace("a + b", deeds).replace("half", "halve");
    assert_eq!(
        failures(&check(&folder, "src/lib.rs", &source)),
        "more::two memory-limit, sums::adds runtime-error, sums::refuses_odd compile-error, sums::later time-limit"
    );
}

#[test]
fn failures_read_well_and_hidden_tests_stay_behind() {
    needs!("rustc");
    let folder = accept_list(lab("[[case]]\nname = \"sneaky\"\nhidden = true\n"));
    assert_eq!(score_in_pack_without(&folder, &["sneaky", "4711"]), 2);
    let wrong = RIGHT.replace("a + b", "a * b").replace("\"odd\"", "\"no\"");
    insta::assert_snapshot!(report(&folder.with("work/lib.rs", wrong)));
}

#[test]
fn the_crates_of_the_instructors_manifest_serve_everyone() {
    needs!("rustc", "cargo");
    // The judge itself is built with this crate, so cargo has it.
    let manifest =
        "[package]\nname = \"calc\"\nedition = \"2021\"\n[dependencies]\nmemchr = \"2\"\n";
    let source = RIGHT.replace("a + b", "a + b + memchr::memchr(7, &[7]).unwrap() as u32");
    let folder = lab("").with("cases/ex/Cargo.toml", manifest);
    let folder = accept_list(folder.with("reference/ex/solution/src/lib.rs", &source));
    assert_eq!(score_in_pack_without(&folder, &[]), 3);
    folder.write("cases/ex/Cargo.toml", manifest.replace("\"2\"", "\"999\""));
    assert_eq!(check(&folder, "lib.rs", RIGHT)["verdict"], "judge-error");
    let doctor = folder.judge(&["doctor"]).assert().code(1);
    doctor.stdout(contains("cargo fetch"));
}

#[test]
fn an_imported_project_keeps_its_manifest_but_not_what_only_benchmarks_need() {
    needs!("rustc");
    let manifest = "[package]\nname = \"lab\"\nedition = \"2021\"\n[lib]\nname = \"calc\"\n\
        [features]\ndefault = [\"more\"]\nmore = []\n[dev-dependencies]\nnot-here = \"1\"\n";
    let folder = Folder::new()
        .with("ex/Cargo.toml", manifest)
        .with("ex/src/lib.rs", RIGHT)
        .with(
            "ex/tests/sums.rs",
            format!("#![cfg(feature = \"more\")]\n{SUMS}"),
        );
    folder.judge(&["import", "ex"]).assert().success();
    assert_eq!(check(&folder, "lib.rs", RIGHT)["score"], 3);
}
