//! The standard library's names that a call may use, whatever the student's files include.

use crate::language::Token;

/// The headers that a call gets by using one of their names, unless the student defines that name.
const C_HEADERS: [(&str, &str); 8] = [
    ("stddef.h", "NULL size_t"),
    ("stdbool.h", "bool true false"),
    (
        "limits.h",
        "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN",
    ),
    (
        "stdint.h",
        "int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t",
    ),
    (
        "string.h",
        "strlen strcmp strncmp strcpy strdup memcpy memcmp memset",
    ),
    ("stdlib.h", "malloc calloc free"),
    ("stdio.h", "printf FILE fopen stdin stdout"),
    ("math.h", "NAN INFINITY M_PI fabs"),
];
/// The same for names in `std`. A student is seldom asked to write one of these, as they may be for `sort`.
const CPP_HEADERS: [(&str, &str); 18] = [
    ("string", "string to_string"),
    ("vector", "vector"),
    ("array", "array"),
    ("map", "map"),
    ("set", "set"),
    ("unordered_map", "unordered_map"),
    ("unordered_set", "unordered_set"),
    ("list", "list"),
    ("deque", "deque"),
    ("stack", "stack"),
    ("queue", "queue priority_queue"),
    ("optional", "optional nullopt"),
    ("utility", "pair make_pair"),
    ("tuple", "tuple make_tuple"),
    ("memory", "unique_ptr shared_ptr make_unique make_shared"),
    ("functional", "function"),
    ("sstream", "stringstream istringstream ostringstream"),
    ("iostream", "cin cout endl"),
];

fn header_of(name: &str, headers: &[(&'static str, &str)]) -> Option<&'static str> {
    let mut all = headers.iter();
    Some(
        all.find(|(_, names)| names.split(' ').any(|it| it == name))?
            .0,
    )
}

pub fn c_header(name: &str) -> Option<&'static str> {
    header_of(name, &C_HEADERS)
}

/// `tokens` are those of the call.
pub fn cpp_header(name: &str, tokens: &[Token<'_>]) -> Option<&'static str> {
    header_of(name, &CPP_HEADERS).filter(|header| is_from_library(tokens, name, header))
}

/// Whether a call means the library's name, and not a variable such as `list` or a method `to_string`.
fn is_from_library(tokens: &[Token<'_>], name: &str, header: &str) -> bool {
    let may_be_variable =
        name == header && name != "string" || ["function", "pair"].contains(&name);
    (0..tokens.len())
        .filter(|&at| tokens[at].text == name)
        .any(|at| {
            let is_member = at > 0 && [".", "->"].contains(&tokens[at - 1].text);
            let is_class = tokens
                .get(at + 1)
                .is_some_and(|next| ["<", "{"].contains(&next.text));
            !is_member && (is_class || !may_be_variable)
        })
}
