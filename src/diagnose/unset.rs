//! Whether C or C++ source is worth two more builds to look for an uninitialised variable.

use crate::submission::code::Code;

const TYPES: [&str; 10] = [
    "int", "long", "short", "char", "float", "double", "bool", "unsigned", "signed", "size_t",
];
/// Past this many declarations, the builds cost less than the search.
const MOST_SEARCHES: usize = 200;

/// False only if each local of a plain type is set, or read into, before anything else is done with it.
pub fn may_read_unset(code: &Code) -> bool {
    let tokens: Vec<&str> = code.tokens().into_iter().map(|token| token.1).collect();
    let (mut depth, mut parentheses, mut declares, mut searches) = (0, 0, None, 0);
    for (at, window) in tokens.windows(3).enumerate() {
        match window[0] {
            "{" => depth += 1,
            "}" => depth -= 1,
            "(" => parentheses += 1,
            ")" => parentheses -= 1,
            ";" => declares = None,
            "struct" | "class" | "typedef" => return true,
            word if TYPES.contains(&word) && depth > 0 => declares = Some((depth, parentheses)),
            _ => {}
        }
        let follows_type = TYPES.contains(&window[0]) || [",", "*"].contains(&window[0]);
        let is_name = window[1].starts_with(|c: char| c.is_alphabetic() || c == '_');
        if declares == Some((depth, parentheses))
            && follows_type
            && is_name
            && [",", ";", "["].contains(&window[2])
        {
            searches += 1;
            if window[2] == "["
                || searches > MOST_SEARCHES
                || !is_set_first(window[1], &tokens[at + 2..])
            {
                return true;
            }
        }
    }
    false
}

fn is_set_first(name: &str, after: &[&str]) -> bool {
    let Some(at) = after.iter().position(|token| *token == name) else {
        return true;
    };
    let (before, rest) = (&after[..at], &after[at + 1..]);
    let is_read_into = before.ends_with(&[",", "&"]) || before.ends_with(&[">", ">"]);
    let is_conditional = before.iter().any(|token| ["if", "switch"].contains(token));
    let is_followed = before.ends_with(&["*"]);
    let mut value = rest.iter().skip(1).take_while(|token| **token != ";");
    is_read_into
        || (!is_conditional
            && !is_followed
            && rest.starts_with(&["="])
            && !rest.starts_with(&["=", "="])
            && !value.any(|token| *token == name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Syntax;

    #[test]
    fn only_plainly_set_variables_spare_the_builds() {
        let suspects = |body: &str| {
            may_read_unset(&Code::new(
                &format!("int main(int c, char **v) {{ {body} return 0; }}"),
                Some(Syntax::C),
            ))
        };
        for body in [
            "int sum; sum += 1;",
            "int a = f(1, c), s; s = s + 1;",
            "int found; if (c) found = 1;",
            "char s[9];",
            "int *p; *p = 1;",
            "for (int i; i < 9; i++);",
        ] {
            assert!(suspects(body), "{body}");
        }
        for body in [
            "int sum = 0, n; scanf(\"%d\", &n);",
            "int i; for (i = 0; i < 9; i++);",
            "long a = c * c, b = 1;",
        ] {
            assert!(!suspects(body), "{body}");
        }
    }
}
