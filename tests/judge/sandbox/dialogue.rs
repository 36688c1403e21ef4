//! Players that go wrong in the middle of a dialogue.

use super::lab::{Lab, Setting, case};

/// An act of `players.c`, its channel, the verdict, and words of the message.
type Row = (&'static str, &'static str, &'static str, &'static str);

fn play(setting: Setting, repeats: u32, jobs: &str, rows: &[Row]) {
    let lab = Lab::new(setting);
    let name = |repeat, (act, io, ..): &Row| format!("{act}-{io}-{repeat}");
    let runs =
        || (0..repeats).flat_map(|repeat| rows.iter().map(move |row| (name(repeat, row), row)));
    let cases: String = runs()
        .map(|(name, (act, io, ..))| case(&name, &[act], &format!("io = {io:?}")))
        .collect();
    lab.exercise(&format!(
        "oracle = {{ builtin = \"mastermind\", secret = \"00000\" }}\n{cases}"
    ));
    let checked = lab.result_of(
        lab.check_command(&lab.submit("players.c"))
            .args(["--jobs", jobs]),
    );
    for (name, (_, _, verdict, words)) in runs() {
        checked.expect(&name, verdict, words);
    }
}

#[test]
fn waiting_on_both_sides_is_a_stall_and_thinking_is_not() {
    for setting in Setting::all() {
        play(
            setting,
            1,
            "8",
            &[
                ("never-flushes", "terminal", "accepted", ""),
                ("never-flushes", "pipe", "stalled", "flush"),
                ("listens-first", "terminal", "stalled", ""),
                ("polls-first", "pipe", "stalled", ""),
                ("selects-first", "terminal", "stalled", ""),
                ("epolls-first", "pipe", "stalled", ""),
                ("thinks-first", "terminal", "accepted", ""),
                ("thinks-while-listening", "pipe", "accepted", ""),
            ],
        );
    }
}

/// `JUDGE_TEST_REPEATS=200` makes it a long test.
#[test]
fn the_first_fault_decides_every_time() {
    let repeats = std::env::var("JUDGE_TEST_REPEATS").map_or(10, |count| count.parse().unwrap());
    for setting in [Setting::best(), Setting::ordinary("confined")] {
        play(
            setting,
            repeats,
            "16",
            &[
                ("errs-then-crashes", "terminal", "wrong-answer", "12345"),
                (
                    "errs-then-crashes-at-once",
                    "terminal",
                    "wrong-answer",
                    "12345",
                ),
                ("errs-then-crashes-at-once", "pipe", "wrong-answer", "12345"),
                ("errs-then-spins", "terminal", "wrong-answer", "12345"),
                ("errs-then-prints", "pipe", "wrong-answer", "12345"),
                ("never-listens", "terminal", "wrong-answer", ""),
                ("says-nothing", "terminal", "wrong-answer", ""),
                ("never-flushes", "terminal", "accepted", ""),
                ("never-flushes", "pipe", "stalled", ""),
            ],
        );
    }
}
