//! However the judge ends, nothing of a case lives on.

use super::lab::{Lab, PRINTS_OK, Setting, case, eventually};
use rustix::process::{Pid, Signal, kill_process_group};
use std::os::unix::process::CommandExt;
use std::process::Stdio;

fn interrupt_with(signal: Signal) {
    for setting in Setting::all() {
        let lab = Lab::new(setting);
        let sleeper = case("only", &["detaches-and-sleeps", &lab.marker()], PRINTS_OK);
        lab.exercise(&format!("limits = {{ wall = \"60s\" }}\n{sleeper}"));
        let mut judge = lab.check_command(&lab.submit("limits.c"));
        let mut judge = judge
            .process_group(0)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        eventually("the program and its child run", || lab.processes() >= 2);
        // To the judge's whole group, as a terminal does.
        kill_process_group(Pid::from_child(&judge), signal).unwrap();
        assert!(!judge.wait().unwrap().success());
        eventually(&format!("{setting:?} is clean"), || lab.is_clean());
    }
}

#[test]
fn ctrl_c_leaves_nothing() {
    interrupt_with(Signal::INT);
}

#[test]
fn killing_the_judge_leaves_nothing() {
    interrupt_with(Signal::KILL);
}
