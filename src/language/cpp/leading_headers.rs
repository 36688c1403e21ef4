//! The standard headers that a source includes before it does anything else.

use regex::bytes::Regex;
use std::sync::LazyLock;

/// Beside those of C++, which have no ending. Including any of them again changes nothing.
const WITH_ENDINGS: [&str; 10] = [
    "bits/stdc++.h",
    "assert.h",
    "ctype.h",
    "limits.h",
    "math.h",
    "stdint.h",
    "stdio.h",
    "stdlib.h",
    "string.h",
    "time.h",
];

/// Blanks and comments, and then one `#include <…>`. A backslash, which `??/` also stands for, may
/// join lines and so hide either end of a comment: the reading stops at one.
static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    let line_comment = r"//(?:[^\r\n\\?]|\?[^\r\n\\?])*\??[\r\n]";
    let block_comment = r"/\*(?:[^*\\?]|\*+[^*/\\?]|\?[^*\\?])*\*+/";
    let pattern = format!(
        r"(?-u)\A(?:[ \t\r\n]|{line_comment}|{block_comment})*#[ \t]*include[ \t]*<([a-z_+./]+)>[ \t]*(?:[\r\n]|{line_comment})"
    );
    Regex::new(&pattern).expect("the pattern is fixed")
});

/// In order. To read these first, and then the source, is the same as to read the source.
pub fn leading_headers(mut source: &[u8]) -> Vec<String> {
    let mut headers = Vec::new();
    while let Some(found) = INCLUDE.captures(source) {
        let (whole, [name]) = found.extract();
        let name = String::from_utf8_lossy(name).into_owned();
        if name.contains(['.', '/']) && !WITH_ENDINGS.contains(&name.as_str()) {
            break;
        }
        // Left out where it adds nothing, so that more students' lists are alike.
        if !(name == "string" && headers.iter().any(|it| it == "iostream")) {
            headers.push(name);
        }
        source = &source[whole.len()..];
    }
    headers
}

#[cfg(test)]
mod tests {
    use super::leading_headers;

    #[test]
    fn only_what_comes_before_everything_else_counts() {
        for (source, headers) in [
            (
                "#include <iostream>\r\n# include<map> // why?\nint x;\n#include <set>\n",
                "iostream map",
            ),
            (
                "/** A? B\n**/\n// é\n#include <bits/stdc++.h>\n",
                "bits/stdc++.h",
            ),
            (
                "#include <map>\n#define NDEBUG\n#include <cassert>\n",
                "map",
            ),
            (
                "#include <map>\n#include \"own.h\"\n#include <set>\n",
                "map",
            ),
            (
                "#include <map>\n#include <sys/types.h>\n#include <set>\n",
                "map",
            ),
            (
                "#include <string>\n#include <iostream>\n#include <string>\n#include <map>\n",
                "string iostream map",
            ),
            ("// #include <map>\n/*\n#include <set>\n*/", ""),
            ("// joined \\\n#include <map>\n", ""),
            ("// joined ??/\n#include <map>\n", ""),
            ("// old Mac\r#define A\n#include <map>\n", ""),
            ("/* a */ int x; /* b */\n#include <map>\n", ""),
            ("/* a *\\\n/ int x; /* b */\n#include <map>\n", ""),
            ("#include <map> x\n", ""),
        ] {
            assert_eq!(
                leading_headers(source.as_bytes()).join(" "),
                headers,
                "{source}"
            );
        }
    }
}
