//! The places in a source file where a small slip could be made.

use crate::model::Syntax;
use crate::submission::code::{self, Code};
use regex::Regex;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    pub place: Range<usize>,
    pub to: String,
}

impl Change {
    pub fn applied(&self, source: &str) -> String {
        code::edited(source, vec![(self.place.clone(), self.to.clone())])
    }
}

/// Operators that stand between two values.
const BINARY: [(&str, &str); 12] = [
    ("<", "<="),
    ("<=", "<"),
    (">", ">="),
    (">=", ">"),
    ("==", "!="),
    ("!=", "=="),
    ("+", "-"),
    ("-", "+"),
    ("+=", "-="),
    ("-=", "+="),
    ("&&", "||"),
    ("||", "&&"),
];
const WORDS: [(&str, &str); 2] = [("true", "false"), ("false", "true")];
const PYTHON_WORDS: [(&str, &str); 4] = [
    ("True", "False"),
    ("False", "True"),
    ("and", "or"),
    ("or", "and"),
];
/// Words after which a value starts.
const LEADS: [&str; 12] = [
    "return", "case", "else", "if", "elif", "while", "in", "and", "or", "not", "move", "operator",
];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is fixed")
}

/// A number, a name, or an operator; of those that overlap, the longest.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"[0-9](?:[eE][+-][0-9]|\.[0-9]|\w)*|[\w$]+|\.\.=?|<=>|<<=?|>>>?=?|->|=>|\+\+|--|&&|\|\||[-+<>=!]=|\S",
    )
});
/// Lines that name other files or give the compiler an order.
static DIRECTIVE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^[ \t]*#[ \t]*(?:include|pragma|!?\[).*"));
static TEST_MARK: LazyLock<Regex> = LazyLock::new(|| pattern(r"#\[(?:cfg\(test\)|test)\]|@Test\b"));
static PYTHON_TEST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?m)^(?:def test_|class Test[A-Z_(:]|class \w+\(.*TestCase).*(?:\n(?:[ \t\r].*)?$)*")
});

pub fn find(source: &str, syntax: Syntax) -> Vec<Change> {
    let code = Code::new(source, Some(syntax)).0;
    let mut is_left_alone = vec![false; code.len()];
    for part in left_alone(&code, syntax) {
        is_left_alone[part].fill(true);
    }
    let tokens: Vec<_> = TOKEN.find_iter(&code).collect();
    let words: Vec<&str> = tokens.iter().map(|token| token.as_str()).collect();
    let brackets = type_brackets(&words, syntax);
    let mut changes = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if brackets.contains(&at) || is_left_alone[token.start()] {
            continue;
        }
        let previous = at.checked_sub(1).map_or("", |at| words[at]);
        // Literals are blank in `code`.
        let follows_value = source[..token.start()].trim_end().ends_with(['"', '\''])
            || (previous.ends_with(|c: char| c.is_alphanumeric() || "_)]?".contains(c))
                && !LEADS.contains(&previous))
            || ["++", "--"].contains(&previous);
        let swapped = |table: &[(&str, &str)]| {
            let found = table.iter().find(|(from, _)| *from == token.as_str());
            found.map(|(_, to)| (*to).to_owned())
        };
        let to = match token.as_str() {
            "-" if !follows_value => Some(String::new()),
            "..=" => Some("..".to_owned()),
            // After a dot it is a tuple's field.
            word if word.starts_with(|c: char| c.is_ascii_digit()) => {
                one_more(word).filter(|_| previous != ".")
            }
            _ => swapped(&BINARY)
                .filter(|_| follows_value)
                .or_else(|| match syntax {
                    Syntax::Python => swapped(&PYTHON_WORDS),
                    _ => swapped(&WORDS),
                }),
        };
        changes.extend(to.map(|to| Change {
            place: token.range(),
            to,
        }));
    }
    changes
}

/// Adds 1 to the whole part of a decimal number, and keeps the rest.
fn one_more(number: &str) -> Option<String> {
    let end = number
        .find(|c: char| !c.is_ascii_digit() && c != '_')
        .unwrap_or(number.len());
    let (digits, rest) = number.split_at(number[..end].trim_end_matches('_').len());
    let has_other_base = digits.starts_with('0')
        && (digits.len() > 1 || rest.starts_with(['x', 'X', 'b', 'B', 'o', 'O']));
    let value: u128 = digits
        .replace('_', "")
        .parse()
        .ok()
        .filter(|_| !has_other_base)?;
    Some(format!("{}{rest}", value.checked_add(1)?))
}

/// Directives and tests.
fn left_alone(code: &str, syntax: Syntax) -> Vec<Range<usize>> {
    if syntax == Syntax::Python {
        return PYTHON_TEST
            .find_iter(code)
            .map(|test| test.range())
            .collect();
    }
    let tests = TEST_MARK.find_iter(code).map(|mark| {
        let mut depth = 0;
        let ends_item = |c: char| {
            depth += i32::from("{[(".contains(c)) - i32::from("}])".contains(c));
            depth <= 0 && (c == '}' || c == ';')
        };
        mark.start()
            ..code[mark.end()..]
                .find(ends_item)
                .map_or(code.len(), |end| mark.end() + end)
    });
    DIRECTIVE
        .find_iter(code)
        .map(|line| line.range())
        .chain(tests)
        .collect()
}

/// The positions of the tokens that bracket the arguments of a generic type, and so compare nothing.
fn type_brackets(words: &[&str], syntax: Syntax) -> HashSet<usize> {
    const LONGEST_TYPE: usize = 200;
    let mut brackets = HashSet::new();
    if matches!(syntax, Syntax::C | Syntax::Python) {
        return brackets;
    }
    for open in (0..words.len()).filter(|&at| words[at] == "<") {
        let (mut angles, mut others) = (1, 0);
        for (at, &word) in words.iter().enumerate().skip(open + 1).take(LONGEST_TYPE) {
            match word {
                "<" => angles += 1,
                ">" | ">>" | ">>>" => angles -= word.len() as i32,
                "(" | "[" => others += 1,
                ")" | "]" if others > 0 => others -= 1,
                ";" if others > 0 => {}
                "," | ":" | "&" | "*" | "'" | "?" | "." => {}
                "=" | "+" if syntax == Syntax::Rust => {}
                _ if word.starts_with(|c: char| c.is_alphanumeric() || c == '_') => {}
                _ => break,
            }
            if angles <= 0 {
                brackets.extend([open, at].into_iter().filter(|_| others == 0));
                break;
            }
        }
    }
    brackets
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn changes(source: &str, syntax: Syntax) -> String {
        let each = find(source, syntax).into_iter();
        let each = each.map(|change| format!("{}→{}", &source[change.place], change.to));
        each.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn c_changes_leave_comments_strings_and_includes() {
        let source = "#include <a1.h>\n#define N 9\n/* 1 < 2 */ if (i<n && p->x>=-1e-3) k += '1' - s[0x1F] << 010; // 3\n";
        assert_eq!(
            changes(source, Syntax::C),
            "9→10 <→<= &&→|| >=→> -→ 1e-3→2e-3 +=→-= -→+"
        );
    }

    #[test]
    fn generics_compare_nothing() {
        let cpp = "map<int, vector<long>> m; if (a<b || c>d) cin >> x; for (;i<n;) f(j>k);";
        assert_eq!(changes(cpp, Syntax::Cpp), "<→<= ||→&& >→>= <→<= >→>=");
        let java = "List<int[]> a = new ArrayList<>(); boolean b = x != y; @Test void t() { f(1); } long c = 7L;";
        assert_eq!(changes(java, Syntax::Java), "!=→== 7L→8L");
    }

    #[test]
    fn rust_changes_leave_tests_closures_and_fields() {
        let source = "fn f<'a>(p: &'a Vec<(u8, u8)>) -> bool { g(|| p.0); (1_000_i64..=2).len() == n || true }\n#[cfg(test)]\nmod tests { fn t() { 1 + 1; } }\nconst A: f64 = 0.5;";
        assert_eq!(
            changes(source, Syntax::Rust),
            "1_000_i64→1001_i64 ..=→.. 2→3 ==→!= ||→&& true→false 0.5→1.5"
        );
    }

    #[test]
    fn python_changes_leave_tests_and_docstrings() {
        let source = "def f(a) -> int:\n    '''1 + 1'''\n    return -a if a and True else b2  # 4\n\ndef test_f():\n    x = 1\n\n    assert f(2)\ny = 5\n";
        assert_eq!(changes(source, Syntax::Python), "-→ and→or True→False 5→6");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_change_changes_any_text(text in r#"([-+<>=.&|"'#/()\[\]{};\nè٣_ 09]|@Test|def test_){0,30}"#) {
            for syntax in [Syntax::C, Syntax::Cpp, Syntax::Java, Syntax::Python, Syntax::Rust] {
                prop_assert!(find(&text, syntax).iter().all(|change| change.applied(&text) != text));
            }
        }
    }
}
