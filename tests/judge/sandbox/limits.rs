//! Each limit gives its verdict, and a program that keeps within them is left alone.

use super::lab::{Lab, PRINTS_OK, Setting, case, is_root};
use std::collections::BTreeSet;

const LIMITS: &str =
    r#"limits = { cpu = "5s", memory = "64MiB", output = "1MiB", disk = "4MiB", processes = 32 }"#;
const LITTLE_CPU: &str = r#"limits = { cpu = "100ms" }"#;
const LITTLE_WALL: &str = r#"limits = { cpu = "100ms", wall = "150ms" }"#;

/// An act of `limits.c`, more keys for its case, the verdict, and words of the message.
type Row = (&'static str, &'static str, &'static str, &'static str);

fn check(settings: Vec<Setting>, rows: &[Row]) {
    for setting in settings {
        let lab = Lab::new(setting);
        let marker = lab.marker();
        let as_case =
            |(act, keys, ..): &Row| case(act, &[act, &marker], &format!("{PRINTS_OK}\n{keys}"));
        lab.exercise(&format!(
            "{LIMITS}\n{}",
            rows.iter().map(as_case).collect::<String>()
        ));
        let checked = lab.check(&lab.submit("limits.c"));
        for (act, _, verdict, words) in rows {
            checked.expect(act, verdict, words);
        }
        assert!(lab.is_clean(), "{setting:?}");
    }
}

#[test]
fn time_is_counted_over_the_whole_tree() {
    check(
        Setting::all(),
        &[
            ("spins", LITTLE_CPU, "time-limit", ""),
            ("spins-in-threads", LITTLE_CPU, "time-limit", ""),
            ("spins-in-children", LITTLE_CPU, "time-limit", ""),
            ("spins-in-forgotten-children", LITTLE_CPU, "time-limit", ""),
            ("sleeps", LITTLE_WALL, "time-limit", ""),
            ("detaches-and-sleeps", LITTLE_WALL, "time-limit", ""),
            ("spins-a-little", LITTLE_CPU, "accepted", ""),
            ("naps", LITTLE_CPU, "accepted", ""),
        ],
    );
}

#[test]
fn memory_is_counted_over_the_whole_tree() {
    check(
        Setting::all(),
        &[
            ("allocates", "", "memory-limit", ""),
            ("allocates-just-too-much", "", "memory-limit", ""),
            ("allocates-in-children", "", "memory-limit", ""),
            ("allocates-after-main-thread", "", "memory-limit", ""),
            ("shares-memory", "", "accepted", ""),
            ("reserves-memory", "", "accepted", ""),
        ],
    );
}

#[test]
fn the_size_of_the_judge_is_not_taken_for_the_programs() {
    let least = r#"limits = { memory = "8MiB" }"#;
    let rows = [
        ("nothing", least, "accepted", ""),
        ("naps", least, "accepted", ""),
    ];
    check(vec![Setting::best(), Setting::ordinary("confined")], &rows);
}

#[test]
fn too_many_processes_are_stopped_and_named() {
    check(
        Setting::all(),
        &[
            ("forks", "", "runtime-error", "processes"),
            ("makes-threads", "", "runtime-error", "threads"),
            ("forks-in-turn", "", "accepted", ""),
            ("uses-threads", "", "accepted", ""),
            ("detaches", "", "accepted", ""),
        ],
    );
}

#[test]
fn too_much_output_is_stopped_and_named() {
    check(
        Setting::all(),
        &[
            ("floods", "", "output-limit", ""),
            ("floods-stderr", "", "output-limit", "stderr"),
            ("loops-in-a-menu", "", "output-limit", ""),
            ("fills-a-file", "", "output-limit", "files"),
            ("fills-many-files", "", "output-limit", "files"),
            ("fills-unlinked-files", "", "output-limit", "files"),
            ("makes-holes", "", "output-limit", "files"),
            ("nests-folders", "", "output-limit", "files"),
            ("writes-a-little", "", "accepted", ""),
            ("debugs", "", "accepted", ""),
        ],
    );
}

#[test]
fn a_flood_on_a_terminal_is_too_much_output_whichever_limit_it_meets() {
    let keys = "io = \"terminal\"\nlimits = { cpu = \"1s\", output = \"64MiB\" }";
    check(
        vec![Setting::best()],
        &[
            ("floods", keys, "output-limit", "still printing"),
            ("spins", keys, "time-limit", ""),
        ],
    );
}

#[test]
fn a_full_temporary_disk_is_a_fault_of_the_judge() {
    if Setting::best().level != "full" {
        crate::support::skip("a small disk needs namespaces");
        return;
    }
    let lab = Lab::new(Setting::own("confined"));
    lab.exercise(
        &case("write", &["fills-a-file"], PRINTS_OK)
            .replace("[[case]]", "limits = { disk = \"200MiB\" }\n[[case]]"),
    );
    let judge = lab.check_command(&lab.submit("limits.c"));
    let mut on_small_disk = std::process::Command::new("unshare");
    on_small_disk
        .args((!is_root()).then_some("--map-root-user"))
        .args(["--mount", "sh", "-c"])
        .arg("mount -t tmpfs -o size=8m tmpfs \"$TMPDIR\" && exec \"$0\" \"$@\"")
        .arg(judge.get_program())
        .args(judge.get_args())
        .envs(
            judge
                .get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        )
        .current_dir(lab.path(""));
    lab.result_of(&mut on_small_disk)
        .expect("write", "judge-error", "is full");
}

#[test]
fn too_many_files_are_stopped() {
    check(
        vec![Setting::best()],
        &[("makes-empty-files", "", "output-limit", "files")],
    );
}

#[test]
fn a_bad_ending_is_named() {
    check(
        Setting::all(),
        &[
            ("exits-3", "", "runtime-error", "3"),
            ("crashes", "", "runtime-error", "SIGSEGV"),
            ("aborts", "", "runtime-error", "SIGABRT"),
            ("recurses", "", "runtime-error", "stack"),
        ],
    );
}

#[test]
fn a_program_may_use_its_own_streams_and_files() {
    let terminal = "stdin = \"ok\\n\"\nio = \"terminal\"";
    for keys in [r#"stdin = "ok\n""#, terminal] {
        check(
            Setting::all(),
            &[
                ("reopens-its-streams", keys, "accepted", ""),
                ("changes-a-mode", "", "accepted", ""),
            ],
        );
    }
}

#[test]
fn a_case_leaves_nothing_for_the_next() {
    for setting in Setting::all() {
        let lab = Lab::new(setting);
        let pair = |act: &str| {
            case(act, &[act], PRINTS_OK)
                + &case(
                    &format!("after-{act}"),
                    &["finds-a-fresh-folder"],
                    PRINTS_OK,
                )
        };
        let acts = ["writes-a-little", "locks-its-files", "nests-folders"];
        lab.exercise(&acts.map(pair).concat());
        let checked = lab.result_of(
            lab.check_command(&lab.submit("limits.c"))
                .args(["--jobs", "1"]),
        );
        for act in acts {
            checked.expect(&format!("after-{act}"), "accepted", "");
        }
        assert!(lab.is_clean(), "{setting:?}");
    }
}

#[test]
fn input_that_is_never_read_does_no_harm() {
    let lab = Lab::new(Setting::best());
    lab.write(
        "course/cases/trial/large.txt",
        "123456789\n".repeat(1_000_000),
    );
    let unread = |io| {
        case(
            io,
            &["nothing"],
            &format!("{PRINTS_OK}\nstdin_file = \"large.txt\"\nio = {io:?}"),
        )
    };
    lab.exercise(&["pipe", "terminal"].map(unread).concat());
    let checked = lab.check(&lab.submit("limits.c"));
    checked.expect("pipe", "accepted", "");
    checked.expect("terminal", "accepted", "");
}

#[test]
fn a_terminal_carries_long_lines_and_control_keys_and_its_end_lasts() {
    let lab = Lab::new(Setting::best());
    let keys = (0..128).filter(|&byte| byte != b'\r');
    let input: Vec<u8> = [b'x'; 9000].into_iter().chain(keys).collect();
    let sum: u64 = input.iter().copied().map(u64::from).sum();
    lab.write("course/cases/trial/keys.txt", &input);
    let keys = format!(
        "stdin_file = \"keys.txt\"\nio = \"terminal\"\nstdout = \"{} {sum}\"",
        input.len()
    );
    lab.exercise(&case("keys", &[], &keys));
    lab.check(&lab.submit("sums.c"))
        .expect("keys", "accepted", "");
}

#[test]
fn addresses_repeat_from_run_to_run() {
    for setting in Setting::isolated() {
        let lab = Lab::new(setting);
        lab.exercise(
            &["a", "b"]
                .map(|name| case(name, &["shows-addresses"], PRINTS_OK))
                .concat(),
        );
        let runs = [(); 2].map(|()| lab.check(&lab.submit("limits.c")));
        runs[0].expect("a", "wrong-answer", "0x");
        let cases = runs.iter().flat_map(|run| run.cases());
        let shown: BTreeSet<_> = cases.map(|case| case["message"].to_string()).collect();
        assert_eq!(shown.len(), 1, "{setting:?}: {shown:?}");
    }
}

/// Sixteen jobs keep any machine busy. `JUDGE_TEST_REPEATS=200` makes it a long test.
#[test]
fn a_busy_machine_changes_no_verdict() {
    let repeats = std::env::var("JUDGE_TEST_REPEATS").map_or(8, |count| count.parse().unwrap());
    let rows: [Row; 9] = [
        ("spins", LITTLE_CPU, "time-limit", ""),
        ("spins-a-little", LITTLE_WALL, "accepted", ""),
        ("naps", LITTLE_WALL, "accepted", ""),
        ("forks", "", "runtime-error", "processes"),
        ("floods", "", "output-limit", ""),
        ("allocates", "", "memory-limit", ""),
        ("fills-many-files", "", "output-limit", "files"),
        ("detaches", "", "accepted", ""),
        ("exits-3", "", "runtime-error", ""),
    ];
    let runs: Vec<_> = (0..repeats)
        .flat_map(|repeat| rows.map(|row| (format!("{}-{repeat}", row.0), row)))
        .collect();
    let as_case = |(name, (act, keys, ..)): &(String, Row)| {
        case(name, &[act], &format!("{PRINTS_OK}\n{keys}"))
    };
    for setting in [Setting::best(), Setting::ordinary("confined")] {
        let lab = Lab::new(setting);
        lab.exercise(&format!(
            "{LIMITS}\n{}",
            runs.iter().map(as_case).collect::<String>()
        ));
        let checked = lab.result_of(
            lab.check_command(&lab.submit("limits.c"))
                .args(["--jobs", "16"]),
        );
        for (name, (_, _, verdict, words)) in &runs {
            checked.expect(name, verdict, words);
        }
    }
}
