//! A class of right programs, graded while its surroundings break: each mark is right or blank.
#![cfg(target_os = "linux")]

use super::*;
use crate::faults::damage_cached;
use crate::support::needs;
use rustix::process::{Pid, Signal, kill_process};
use std::process::Stdio;
use std::time::{Duration, Instant};

const GRADE: &str = "grade class --exercise twice --out out --jobs 2";
const DRIVER: &str = "#include <stdio.h>\n#include <unistd.h>\nint twice(int n);\n\
    int main(void) { int n; scanf(\"%d\", &n); usleep(10000); printf(\"%d\\n\", twice(n)); }\n";
const STUDENTS: usize = 5;

#[derive(Debug, Clone, Copy)]
enum Breakage {
    HeadersGone,
    LinkerGone,
    InterpreterFails,
    CacheDamaged,
    CacheRemoved,
    DriverEdited,
    AnswerEdited,
    InputRemoved,
    Limit(&'static str),
    CacheUnwritable,
    OutputDiskFull,
    JudgeKilled,
    ChildrenKilled,
}

use Breakage::*;
const ALL: [Breakage; 15] = [
    HeadersGone,
    LinkerGone,
    InterpreterFails,
    CacheDamaged,
    CacheRemoved,
    DriverEdited,
    AnswerEdited,
    InputRemoved,
    Limit("-s 8192"),
    Limit("-v 400000"),
    Limit("-n 20"),
    CacheUnwritable,
    OutputDiskFull,
    JudgeKilled,
    ChildrenKilled,
];

/// Writes, or restores, all but the class.
fn mend(lab: &Lab) {
    lab.write("tools/flags", "");
    lab.write("tools/python-state", "");
    lab.write("cases/twice/driver/c/driver.c", DRIVER);
    for n in 1..=3 {
        lab.write(&format!("cases/twice/data/{n}.in"), format!("{n}\n"));
        lab.write(&format!("cases/twice/data/{n}.ans"), format!("{}\n", 2 * n));
    }
    for obstacle in ["cache/builds", "out/.grades.csv.part"] {
        let _ = fs::remove_file(lab.path(obstacle));
    }
}

fn class() -> Lab {
    let lab = Lab::new();
    lab.write(
        "cases/twice/exercise.toml",
        "limits = { stack = \"64MiB\" }",
    );
    lab.install(
        "gcc",
        "PATH=/usr/bin:/bin\nexec gcc $(cat \"${0%/*}/../flags\") \"$@\"",
    );
    lab.install(
        "python3",
        "[ -s \"${0%/*}/../python-state\" ] && exit 1\nexec /usr/bin/python3 \"$@\"",
    );
    for n in 1..STUDENTS {
        let source = format!("int twice(int n) {{ return 2 * n; }} // {n}\n");
        lab.write(&format!("class/s{n}.c"), source);
    }
    lab.write("class/s0.py", crate::rules_support::PYTHON);
    mend(&lab);
    lab
}

fn descendants(pid: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid()))
        .into_iter()
        .flatten()
        .flatten();
    let listed: String = threads
        .flat_map(|thread| fs::read_to_string(thread.path().join("children")))
        .collect();
    let children = listed
        .split_whitespace()
        .filter_map(|pid| Pid::from_raw(pid.parse().ok()?));
    children
        .flat_map(|child| [vec![child], descendants(child)].concat())
        .collect()
}

fn inflict(breakage: Breakage, lab: &Lab, judge: Pid, random: &mut fastrand::Rng) {
    match breakage {
        HeadersGone => lab.write("tools/flags", "-nostdinc"),
        LinkerGone => lab.write("tools/flags", "-fuse-ld=gone"),
        InterpreterFails => lab.write("tools/python-state", "broken"),
        CacheDamaged => drop(damage_cached(lab, |_| true)),
        CacheRemoved => drop(fs::remove_dir_all(lab.path("cache"))),
        DriverEdited => lab.write(
            "cases/twice/driver/c/driver.c",
            DRIVER.replace("twice(n)", "n"),
        ),
        AnswerEdited => lab.write("cases/twice/data/2.ans", "5\n"),
        InputRemoved => fs::remove_file(lab.path("cases/twice/data/3.in")).unwrap(),
        CacheUnwritable => {
            let _ = fs::rename(lab.path("cache/builds"), lab.path("cache/aside"));
            let _ = fs::write(lab.path("cache/builds"), "");
        }
        OutputDiskFull => drop(std::os::unix::fs::symlink(
            "/dev/full",
            lab.path("out/.grades.csv.part"),
        )),
        JudgeKilled => drop(kill_process(judge, Signal::KILL)),
        ChildrenKilled => {
            for child in descendants(judge).into_iter().filter(|_| random.bool()) {
                let _ = kill_process(child, Signal::KILL);
            }
        }
        Limit(_) => {}
    }
}

/// The course is whole until the judge has built something, since a course that is wrong from the
/// start and has no reference cannot be told from a right one.
fn wait_for_first_build(lab: &Lab, judge: &mut std::process::Child) {
    let started = Instant::now();
    let has_built =
        || fs::read_dir(lab.path("cache/builds")).is_ok_and(|entries| entries.count() > 1);
    while !has_built() && judge.try_wait().unwrap().is_none() {
        assert!(
            started.elapsed() < Duration::from_secs(120),
            "nothing was built"
        );
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn totals(lab: &Lab) -> Vec<String> {
    let sheet = fs::read_to_string(lab.path("out/grades.csv")).unwrap_or_default();
    sheet
        .lines()
        .skip(1)
        .map(|row| row.rsplit(',').next().unwrap().to_owned())
        .collect()
}

/// `SURROUNDINGS_SEED=N` tries other moments.
#[test]
fn each_mark_is_right_or_blank_and_right_after_a_regrade() {
    needs!("gcc", "/usr/bin/python3");
    let seed = std::env::var("SURROUNDINGS_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(seed);
    for breakage in ALL {
        let lab = class();
        let shell = match breakage {
            Limit(limit) => format!("ulimit {limit}"),
            _ => String::new(),
        };
        let mut command = lab.process_after(&shell, GRADE);
        let mut judge = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_for_first_build(&lab, &mut judge);
        std::thread::sleep(Duration::from_millis(random.u64(..300)));
        if judge.try_wait().unwrap().is_none() {
            inflict(breakage, &lab, Pid::from_child(&judge), &mut random);
        }
        if random.bool() {
            std::thread::sleep(Duration::from_millis(random.u64(20..200)));
            mend(&lab);
        }
        let status = judge.wait().unwrap();
        let totals_then = totals(&lab);
        let may_be_blank = !status.success();
        let is_fair = |total: &String| total == "3" || (total.is_empty() && may_be_blank);
        assert!(
            totals_then.iter().all(is_fair),
            "{breakage:?}: {status}, {totals_then:?}"
        );
        mend(&lab);
        let again = lab.process_after("", GRADE).output().unwrap();
        assert_eq!(totals(&lab), ["3"; STUDENTS], "{breakage:?}: {again:?}");
    }
}
