//! What a C or C++ program is linked with, on a system that gives it no terminal and sets no stack limit.

use crate::model::Limits;
use crate::os;
use crate::sandbox::{Job, Outcome, Sandbox, SandboxError};
use std::ffi::OsStr;

const FILE: &str = "judge_startup.c";
const COMPILERS: [&str; 4] = ["gcc", "g++", "cc", "c++"];
/// With one of these a compiler links no program.
const NOT_LINKING: [&str; 6] = ["-c", "-E", "-S", "-r", "-shared", "-fsyntax-only"];

/// Runs a tool. One that links a program gets the additions.
pub fn run_tool(sandbox: &Sandbox, job: &Job) -> Result<Outcome, SandboxError> {
    if os::IS_POSIX || !links_a_program(job) {
        return sandbox.run(job, b"");
    }
    let (mut job, mut files) = (job.clone(), job.files.clone());
    files.insert(FILE.into(), include_bytes!("startup.c").into());
    job.files = &files;
    // First, so that a course's own flags override the size, and no `-x` applies to the file.
    let stack = format!("-Wl,--stack,{}", Limits::default().stack);
    job.argv.splice(1..1, [stack, FILE.to_owned()]);
    sandbox.run(&job, b"")
}

fn links_a_program(job: &Job) -> bool {
    let name = job.executable.file_stem().and_then(OsStr::to_str);
    let has = |flag: &&str| job.argv.iter().any(|word| word == flag);
    name.is_some_and(|name| COMPILERS.contains(&name)) && has(&"-o") && !NOT_LINKING.iter().any(has)
}
