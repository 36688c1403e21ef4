//! Keeping a program's text from being obeyed by GitHub's runner, which reads the log for commands:
//! `::name::` at the start of a line, and the older `##[name]` anywhere.

#[derive(Clone, Copy)]
pub enum Notation {
    Text,
    Json,
    Xml,
}

/// A document keeps its meaning, since its own escapes are used.
pub fn neutralise(output: &str, notation: Notation) -> String {
    let colons = match notation {
        Notation::Xml => "&#58;:",
        // No line of JSON starts inside a string.
        Notation::Text | Notation::Json => "\\::",
    };
    let line = |line: &str| match line.trim_start().starts_with("::") {
        true => line.replacen("::", colons, 1),
        false => line.to_owned(),
    };
    let lines: String = output.split_inclusive(['\n', '\r']).map(line).collect();
    neutralise_older(&lines, notation)
}

/// For the judge's own annotations, which start with `::`.
pub fn neutralise_older(output: &str, notation: Notation) -> String {
    let escaped = match notation {
        Notation::Text => "##\\[",
        Notation::Json => "##\\u005b",
        Notation::Xml => "##&#91;",
    };
    output.replace("##[", escaped)
}
