//! Fitting a recipe's gcc or g++ command to Windows, which gives a program no terminal and sets no stack limit.

use crate::model::Limits;
use crate::os;
use crate::sandbox::{Job, Outcome, Sandbox, SandboxError};
use std::ffi::OsStr;

const STARTUP: &str = "judge_startup.c";
const COMPILERS: [&str; 4] = ["gcc", "g++", "cc", "c++"];
/// With one of these a compiler links no program.
const NOT_LINKING: [&str; 6] = ["-c", "-E", "-S", "-r", "-shared", "-fsyntax-only"];
const FIRST_GCC_WITH_C17: u32 = 8;

/// Runs any tool, whose `--version` printed `version`.
pub fn run_tool(sandbox: &Sandbox, job: &Job, version: &str) -> Result<Outcome, SandboxError> {
    let name = job.executable.file_stem().and_then(OsStr::to_str);
    if os::IS_POSIX || !name.is_some_and(|name| COMPILERS.contains(&name)) {
        return sandbox.run(job, b"");
    }
    let (mut job, mut files) = (job.clone(), job.files.clone());
    if major_version(version).is_some_and(|major| major < FIRST_GCC_WITH_C17) {
        // Many students have a MinGW this old, and C17 added nothing to C11 but corrections.
        let standards = ["-std=gnu17", "-std=c17"];
        for word in (job.argv.iter_mut()).filter(|word| standards.contains(&word.as_str())) {
            *word = word.replace("17", "11");
        }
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

/// From a line such as `gcc.exe (MinGW.org GCC-6.3.0-1) 6.3.0`.
fn major_version(line: &str) -> Option<u32> {
    line.rsplit_once(") ")?.1.split('.').next()?.parse().ok()
}

fn links_a_program(argv: &[String]) -> bool {
    let has = |flag: &str| argv.iter().any(|word| word == flag);
    has("-o") && !NOT_LINKING.into_iter().any(has)
}
