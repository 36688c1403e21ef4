//! Failed builds that are the machine's or the course's fault.
//!
//! A student can make a compiler print anything, but not without an error of their own beside it.
//! So a line counts here only if it is all that the tool said.

use super::fault::Fault;
use crate::sandbox::Ending;
use crate::submission::{self, Sources};
use crate::toolchain::{Log, Variant};
use regex::Regex;
use std::sync::LazyLock;

/// How a compiler's driver, and not its parser, says that the machine failed it.
static SHORTAGE: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"[\w./+-]+: fatal error: Killed signal terminated program \w+",
        r"collect2: fatal error: ld terminated with signal 9 \[Killed\]",
        r"virtual memory exhausted: Cannot allocate memory",
        r"\w+: out of memory allocating \d+ bytes( after a total of \d+ bytes)?",
        r"[\w./+-]+: (fatal error: )?(vfork|fork|posix_spawn): Resource temporarily unavailable",
        r"[\w./+-]+: final link failed: (No space left on device|Disk quota exceeded)",
    ];
    let whole = format!("(?-u)^({})$", forms.join("|"));
    Regex::new(&whole).expect("a fixed pattern")
});

pub fn cause(log: &Log, sources: &Sources, variant: &Variant) -> Option<Fault> {
    if sources.is_project {
        // A student's own Makefile can print and do whatever it likes.
        let complaint = broken_makefile(log, sources, variant)?.to_owned();
        return Some(Fault::BrokenMakefile { complaint });
    }
    let sign = match log.stopped {
        // A compiler does not sleep, so it was kept from the CPU.
        Some(Ending::WallLimit) => "the build ran out of time before it had used its CPU time",
        Some(Ending::KILLED) => "the compiler was killed",
        Some(_) => return None,
        None => only_error(log).filter(|text| SHORTAGE.is_match(text))?,
    };
    Some(Fault::Overloaded { sign: sign.into() })
}

fn only_error(log: &Log) -> Option<&str> {
    let error = log.first_error.as_ref().filter(|_| log.error_count <= 1)?;
    Some(error.text.trim())
}

/// A provided Makefile that make cannot read, or that lacks the exercise's target.
fn broken_makefile<'a>(log: &'a Log, sources: &Sources, variant: &Variant) -> Option<&'a str> {
    let makefile = sources
        .foreign
        .iter()
        .find(|path| submission::is_makefile(path))?;
    let line = only_error(log).filter(|text| !text.contains('\n') && text.ends_with(".  Stop."))?;
    let (place, complaint) = line.split_once(": *** ")?;
    let number = place
        .strip_prefix(makefile)
        .and_then(|rest| rest.strip_prefix(':'));
    let is_unreadable = number.is_some_and(|number| number.parse::<u32>().is_ok());
    let lacks = |target: &String| complaint == format!("No rule to make target '{target}'.  Stop.");
    (is_unreadable || (place == "make" && variant.make.as_ref().is_some_and(lacks))).then_some(line)
}
