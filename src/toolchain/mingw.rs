//! Fitting a recipe's gcc or g++ command to Windows, which gives a program no terminal and sets no stack limit.

use crate::model::Limits;
use crate::os;
use crate::sandbox::{Job, Outcome, Sandbox, SandboxError};
use std::ffi::OsStr;

const STARTUP: &str = "judge_startup.c";
const COMPILERS: [&str; 4] = ["gcc", "g++", "cc", "c++"];
/// With one of these a compiler links no program.
const NOT_LINKING: [&str; 6] = ["-c", "-E", "-S", "-r", "-shared", "-fsyntax-only"];

/// Runs any tool, whose `--version` printed `version`.
pub fn run_tool(sandbox: &Sandbox, job: &Job, version: &str) -> Result<Outcome, SandboxError> {
    let name = job.executable.file_stem().and_then(OsStr::to_str);
    if os::IS_POSIX || !name.is_some_and(|name| COMPILERS.contains(&name)) {
        return sandbox.run(job, b"");
    }
    let (mut job, mut files) = (job.clone(), job.files.clone());
    if let Some(major) = major_version(version) {
        job.argv = Vec::from_iter(
            job.argv
                .into_iter()
                .filter_map(|word| known_to(major, word)),
        );
    }
    if links_a_program(&job.argv) {
        files.insert(STARTUP.into(), include_bytes!("startup.c").into());
        job.files = &files;
        // First, so that a course's own flags override the size, and no `-x` applies to the file.
        let stack = format!("-Wl,--stack,{}", Limits::default().stack);
        job.argv.splice(1..1, [stack, STARTUP.to_owned()]);
    }
    sandbox.run(&job, b"")
}

/// A word as this gcc takes it. Many students have a MinGW that is ten years old.
fn known_to(major: u32, word: String) -> Option<String> {
    match word.as_str() {
        // C17 added nothing to C11 but corrections.
        "-std=gnu17" | "-std=c17" if major < 8 => Some(word.replace("17", "11")),
        "-Werror=lto-type-mismatch" if major < 6 => None,
        _ => Some(word),
    }
}

/// From a line such as `gcc.exe (MinGW.org GCC-6.3.0-1) 6.3.0`.
fn major_version(line: &str) -> Option<u32> {
    line.rsplit_once(") ")?.1.split('.').next()?.parse().ok()
}

fn links_a_program(argv: &[String]) -> bool {
    let has = |flag: &str| argv.iter().any(|word| word == flag);
    has("-o") && !NOT_LINKING.into_iter().any(has)
}
