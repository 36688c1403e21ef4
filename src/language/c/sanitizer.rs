//! The reports of AddressSanitizer, LeakSanitizer and UndefinedBehaviorSanitizer.

use crate::language::trace::{CrashKind, StackTrace, line_with};

pub const CRASH_KINDS: &[(&str, CrashKind)] = &[
    ("detected memory leaks", CrashKind::Leak),
    ("use-after-", CrashKind::Freed),
    ("double-free", CrashKind::DoubleFree),
    ("stack-overflow", CrashKind::Stack),
    ("buffer-overflow", CrashKind::Bounds),
    ("buffer-underflow", CrashKind::Bounds),
    ("out of bounds", CrashKind::Bounds),
    ("this->size()", CrashKind::Bounds),
    ("null pointer", CrashKind::Null),
    ("by zero", CrashKind::Zero),
    ("SEGV", CrashKind::Pointer),
];

pub fn stack_trace(lines: &[&str]) -> Option<StackTrace> {
    let is_own = |line: &&&str| !line.contains("/usr/include/");
    let report = line_with(lines, "ERROR: AddressSanitizer: ");
    let Some((at, words)) = report.or_else(|| line_with(lines, "ERROR: LeakSanitizer: ")) else {
        let (at, cause) = line_with(lines, ": runtime error: ")?;
        return Some(StackTrace::new(cause, lines[at..].iter().filter(is_own)));
    };
    let kind = words.split(" on ").next()?.split([':', '(']).next()?.trim();
    let failed_check = lines[..at]
        .iter()
        .rev()
        .take(4)
        .find_map(|line| Some(&line[line.find("Assertion").or(line.find("what():"))?..]));
    let cause = match kind {
        "SEGV" if line_with(lines, "address points to the zero page").is_some() => "null pointer",
        "ABRT" => failed_check.unwrap_or(kind),
        _ => kind.trim_start_matches("attempting "),
    };
    // Later stacks tell where the memory came from, not where the error was.
    let first = at + line_with(&lines[at..], "#0 ").map_or(0, |(first, _)| first);
    let stack = lines[first..]
        .iter()
        .take_while(|line| !line.trim().is_empty());
    Some(StackTrace::new(cause, stack.filter(is_own)))
}
