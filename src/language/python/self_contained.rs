//! Programs that cannot tell which packages are installed.

use super::Python;
use super::packages::imports;
use crate::language::{Code, Language, words};

/// Modules of the standard library that look for no package, and start no other Python.
pub const PLAIN_MODULES: [&str; 18] = [
    "array",
    "bisect",
    "cmath",
    "collections",
    "copy",
    "datetime",
    "decimal",
    "fractions",
    "functools",
    "heapq",
    "itertools",
    "math",
    "operator",
    "random",
    "re",
    "string",
    "sys",
    "time",
];

/// Each is a way to import without saying so, or to see how Python started. `abc` is there unasked
/// if anything has imported it, and the order of a set of objects follows their addresses.
const REVEALING_WORDS: [&str; 18] = [
    "abc",
    "base_prefix",
    "breakpoint",
    "class",
    "eval",
    "exec",
    "exec_prefix",
    "executable",
    "flags",
    "getattr",
    "globals",
    "help",
    "meta_path",
    "modules",
    "object",
    "path",
    "prefix",
    "vars",
];

/// Whether it imports only `PLAIN_MODULES`. In doubt, as for a word in a comment, it does not.
pub fn is_self_contained(source: &str) -> bool {
    let code = Code::parse(source, Python.facts());
    let is_plain = |name: &String| PLAIN_MODULES.contains(&name.split('.').next().unwrap_or(name));
    let is_revealing = |word: &str| {
        REVEALING_WORDS.contains(&word)
            || (word.starts_with("__") && !["__name__", "__main__"].contains(&word))
    };
    !code.has_errors() && imports(&code).iter().all(is_plain) && !words(source).any(is_revealing)
}
