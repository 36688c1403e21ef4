//! Checking one Python file with `compile` alone: importing `py_compile` takes far longer.

use super::workshop::Workshop;
use crate::sandbox::{Ending, Job, Outcome};

/// The lower limit leaves a source that is nested very deeply to `py_compile`.
const CHECK: &str = "import sys; sys.setrecursionlimit(500); \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec', dont_inherit=True)";

/// Only for a file about which Python has nothing to say. It leaves no bytecode, which Python
/// would not read for the file that it is started on.
pub fn check(job: &Job, workshop: &Workshop) -> Option<Outcome> {
    let words = Vec::from_iter(job.argv.iter().map(String::as_str));
    let [python, "-I", "-m", "py_compile", file] = words[..] else {
        return None;
    };
    if job.files.len() > 1 || !workshop.runs_as_bundled() {
        return None;
    }
    let job = Job {
        argv: [python, "-I", "-S", "-c", CHECK, file]
            .map(String::from)
            .into(),
        ..job.clone()
    };
    let outcome = workshop.sandbox.run(&job, b"").ok()?;
    let is_silent = outcome.stdout.is_empty() && outcome.stderr.is_empty();
    (outcome.ending == Ending::Exited(0) && is_silent).then(|| {
        tracing::debug!("its syntax was checked without py_compile");
        outcome
    })
}
