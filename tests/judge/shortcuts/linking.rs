//! The short list of libraries.

use super::{Run, with_samples};
use crate::support::needs;

pub const SERVED: &str = "built with a short list of libraries";

/// The first four builds go the plain way. Each of the others needs something else of the libraries.
const BODIES: [&str; 10] = [
    "",
    ";",
    ";;",
    ";;;",
    "int unused;",
    "n = (int)sqrt(n * n);",
    // Both libm and libc have it.
    "n = (int)ldexp(n, n - 2);",
    // These two are in libgcc.
    "n += __builtin_popcount(n) - 1;",
    "n = (int)((__int128)n * n / n);",
    // This is in libc_nonshared.
    "atexit(nothing);",
];

fn source(body: &str) -> String {
    format!(
        "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n\
         int table[9], missing(void);\nvoid nothing(void) {{}}\n\
         int main(void) {{ int n; scanf(\"%d\", &n); {body} printf(\"%d\", n * 2); }}\n"
    )
}

fn verify(extension: &str, settings: &str, last_body: &str) -> Run {
    let folder = with_samples(settings, &[]);
    let bodies = BODIES.into_iter().chain([last_body]);
    for (letter, body) in ('a'..).zip(bodies) {
        let name = format!("reference/ex/accepted/{letter}.{extension}");
        folder.write(&name, source(body));
    }
    let name = format!("reference/ex/compile-error/unlinked.{extension}");
    folder.write(&name, source("missing();"));
    let run = Run::both_ways(&folder, "", "verify");
    run.assert_samples(BODIES.len() + 2);
    run
}

#[test]
fn it_changes_no_byte_of_a_c_program_and_no_message() {
    needs!("gcc");
    let run = verify("c", "", "static __thread int own = 1; n *= own;");
    assert_eq!(run.count(SERVED), 7, "{}", run.log);
    assert_eq!(run.count("run again, for its own words"), 1, "{}", run.log);
}

#[test]
fn it_changes_no_byte_of_a_cpp_program_and_no_message() {
    needs!("g++");
    let run = verify(
        "cpp",
        "",
        "try { throw new int(n); } catch (int *it) { n = *it; }",
    );
    assert_eq!(run.count(SERVED), 7, "{}", run.log);
}

#[test]
fn a_course_with_libraries_of_its_own_gets_none() {
    needs!("gcc");
    let settings = "language.c.build = ['gcc', '{sources}', '-o', '{program}', '-lm', '-ldl']";
    let run = verify("c", settings, ";;;;");
    assert_eq!(run.count(SERVED), 0, "{}", run.log);
}
