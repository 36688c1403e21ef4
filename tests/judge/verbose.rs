//! `-v`

use crate::rules_support::{C, doubling};
use crate::support::needs;

#[test]
fn the_log_is_on_stderr_and_names_commands_and_what_came_from_the_cache() {
    needs!("gcc");
    let course = doubling("").with("work/\x1b[2J##[error]a.c", C);
    let run = |flags: &str| {
        let words = format!("check ex work {flags}");
        let output = course
            .process_after("export GITHUB_ACTIONS=true", &words)
            .output()
            .unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let ([_, first_log], [report, log]) = (run("-v"), run("--verbose"));
    assert_eq!(run(""), [report, String::new()]);
    assert!(
        first_log.contains("gcc\", \"-std=gnu17\"") && !first_log.contains("from the cache"),
        "{first_log}"
    );
    assert!(
        log.contains("taken from the cache") && log.contains("./program") && !log.contains("-std"),
        "{log}"
    );
    assert!(
        !first_log.contains(['\x1b']) && !first_log.contains("##["),
        "{first_log}"
    );
}
