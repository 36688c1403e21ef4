//! Other systems' regular expressions, in the syntax of `compare = "regex"`.

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Extended, as VPL reads them.
    Posix,
    JavaScript,
}

/// `flags` are letters such as `i`. An error says why it has no equal here.
pub fn translate(pattern: &str, dialect: Dialect, flags: &str) -> Result<String, String> {
    let mut ours = if flags.is_empty() {
        String::new()
    } else {
        format!("(?{flags})")
    };
    let mut rest = pattern;
    while let Some(character) = take(&mut rest) {
        match character {
            '\\' => ours += &escape(take(&mut rest), dialect),
            // Classroom trims the output first.
            '^' if dialect == Dialect::JavaScript => ours += r"(?:^\s*)",
            '[' => ours += &class(&mut rest, dialect),
            '{' if !starts_repetition(rest) => ours += r"\{",
            '{' if rest.starts_with(',') => ours += "{0",
            '\n' => ours += r"\n",
            other => ours.push(other),
        }
    }
    crate::compare::regex(ours.as_bytes()).map(|_| ours)
}

fn take(rest: &mut &str) -> Option<char> {
    let mut characters = rest.chars();
    let first = characters.next();
    *rest = characters.as_str();
    first
}

fn starts_repetition(rest: &str) -> bool {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
    let counts = &rest[..rest.len() - after.len()];
    after.starts_with('}') && counts.contains(|c: char| c.is_ascii_digit())
}

/// Both dialects read an escape that they do not know as the character itself.
fn escape(character: Option<char>, dialect: Dialect) -> String {
    let known = match dialect {
        Dialect::Posix => "nrtwWsSbB<>123456789",
        Dialect::JavaScript => "nrtfvsSdDBxuk123456789",
    };
    match character {
        // In JavaScript only ASCII makes words.
        Some('w') if dialect == Dialect::JavaScript => "[[:word:]]".into(),
        Some('W') if dialect == Dialect::JavaScript => "[[:^word:]]".into(),
        Some('b') if dialect == Dialect::JavaScript => r"(?-u:\b)".into(),
        Some(character) if known.contains(character) => format!("\\{character}"),
        other => regex::escape(&other.unwrap_or('\\').to_string()),
    }
}

/// For `:alpha:]`, its name and what follows it.
fn named_class(rest: &str) -> Option<(&str, &str)> {
    let rest = rest.strip_prefix(':')?;
    let (name, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic())?);
    Some((name, after.strip_prefix(":]")?))
}

/// What follows a `[`, up to its `]`.
fn class(rest: &mut &str, dialect: Dialect) -> String {
    let posix = dialect == Dialect::Posix;
    let mut ours = String::from("[");
    if rest.starts_with('^') {
        ours.extend(take(rest));
    }
    let opening = ours.len();
    while let Some(character) = take(rest) {
        match character {
            ']' if !(posix && ours.len() == opening) => {
                return if ours == "[^" {
                    r"[\s\S]".into()
                } else {
                    ours + "]"
                };
            }
            '[' if posix && let Some((name, after)) = named_class(rest) => {
                ours += &format!("[:{name}:]");
                *rest = after;
            }
            '\\' if !posix && rest.starts_with('b') => ours.extend(take(rest).map(|_| '\x08')),
            '\\' if !posix => ours += &escape(take(rest), dialect),
            '\\' if rest.starts_with(['n', 'r', 't', '\\']) => {
                ours.extend(['\\'].into_iter().chain(take(rest)))
            }
            '\\' | '[' | ']' | '&' | '~' => ours.extend(['\\', character]),
            other => ours.push(other),
        }
    }
    ours
}

#[cfg(test)]
mod tests {
    use super::Dialect::{JavaScript, Posix};
    use super::*;

    #[test]
    fn patterns_keep_their_meaning() {
        for (dialect, pattern, matches, differs) in [
            (Posix, r"^[[:digit:]]{2,3}$", "123", "1234"),
            (Posix, r"^[][]+$", "[]", "a"),
            (Posix, r"^a[\.]b", r"a\b", "a-b"),
            (Posix, r"^\d{,2}$", "dd", "12"),
            (JavaScript, r"^caff\b\W[\w-]$", "caffè-", "caffèè"),
            (JavaScript, r"^[\b]$", "\x08", "b"),
            (JavaScript, r"set {\d+}", "set {12}", "set {}"),
            (JavaScript, r"^a[^]b\/\<\e$", "a\nb/<e", "ab/<e"),
            (JavaScript, r"^[[\]&&]+$", "[&]", "a"),
        ] {
            let regex = regex::Regex::new(&translate(pattern, dialect, "").unwrap()).unwrap();
            assert!(
                regex.is_match(matches) && !regex.is_match(differs),
                "{pattern}"
            );
        }
    }

    #[test]
    fn what_has_no_equal_is_named() {
        assert!(
            translate("a(?!b)", JavaScript, "")
                .unwrap_err()
                .contains("look-around")
        );
        assert!(
            translate(r"(a)\1", Posix, "")
                .unwrap_err()
                .contains("backreferences")
        );
        assert!(
            translate("[a", Posix, "i")
                .unwrap_err()
                .contains("unclosed")
        );
    }
}
