//! Precompiled headers.

use super::{Run, with_samples};
use crate::support::needs;

pub const SERVED: &str = "built with precompiled headers";

const USUAL: &str = "#include <iostream>\n#include <map>\n";

fn program(top: &str, body: &str) -> String {
    format!("{top}int main() {{ int n; std::cin >> n; {body} std::cout << n * 2; }}\n")
}

#[test]
fn they_change_no_program_and_no_message_and_supply_nothing() {
    needs!("g++");
    let uses_map = "std::map<int, int> m; m[1] = n;";
    let not_asserting = format!("#define NDEBUG\n{USUAL}#include <cassert>\n");
    let samples = [
        ("accepted/a.cpp", program(USUAL, "")),
        ("accepted/b.cpp", program(USUAL, ";")),
        ("accepted/c.cpp", program(USUAL, uses_map)),
        (
            "accepted/d.cpp",
            program(&format!("// Mine\n{USUAL}#include <set>\n"), "int unused;"),
        ),
        ("accepted/e.cpp", program(&not_asserting, "assert(false);")),
        // The warning has a note in a header.
        (
            "accepted/f.cpp",
            program(USUAL, "std::binder1st<std::plus<int>> *p;"),
        ),
        (
            "compile-error/forgot.cpp",
            program("#include <iostream>\n", uses_map),
        ),
        (
            "compile-error/other.cpp",
            program(USUAL, "std::map<int> m;"),
        ),
    ];
    let files = Vec::from_iter(samples.iter().map(|(name, text)| (*name, text.as_str())));
    let run = Run::both_ways(&with_samples("", &files), "", "verify");
    run.assert_samples(8);
    assert!(
        run.count(SERVED) >= 2 && run.count("run again, for its own words") >= 2,
        "{}",
        run.log
    );
    assert!(run.built.len() >= 6);
}

#[test]
fn a_course_with_other_flags_gets_none() {
    needs!("g++");
    let settings = "language.cpp.build = ['g++', '-I.', '{sources}', '-o', '{program}']";
    let folder = with_samples(settings, &[]);
    for copy in 0..3 {
        folder.write(
            &format!("reference/ex/accepted/{copy}.cpp"),
            program(USUAL, ""),
        );
    }
    let run = Run::of(&folder, "on", "", "verify");
    run.assert_samples(3);
    assert_eq!(run.count("precompile"), 0, "{}", run.log);
}
