use super::diagnostic::{Cause, Severity};
use super::*;
use proptest::prelude::*;

fn parse<'a>(language: &str, text: &'a str) -> Code<'a> {
    Code::parse(text, named(language).unwrap().facts())
}

fn recipe(language: &str) -> Recipe {
    Recipe {
        syntax: Some(language.into()),
        ..Recipe::default()
    }
}

/// What a file defines, and `main` if it can start.
#[track_caller]
fn defines(language: &str, text: &str, expected: &str) {
    let outline = named(language)
        .unwrap()
        .outline("a", &parse(language, text));
    let mut names = Vec::from_iter(outline.defines);
    names.sort();
    names.extend(outline.can_start.then(|| "main".to_owned()));
    assert_eq!(names.join(" "), expected, "{text}");
}

#[test]
fn only_code_defines() {
    defines(
        "c",
        "#define F(x) \\\n {x}\n/* int main() {} */ int main(void);\nint a[] = {1};\nchar f(int x) { return '}'; } // g() {}\n",
        "f",
    );
    defines(
        "c",
        "#if 0\nit's {\n#else\nint f() {}\n#endif\nstatic int g() {}",
        "f",
    );
    defines(
        "cpp",
        r#"auto s = R"x( )" int a() {} )x"; template <class T> T b(struct record *r) {}"#,
        "b",
    );
    defines(
        "java",
        "package p; @Note(\"{\") public class A { class B {} }\nrecord P(int x) {}",
        "p.A p.P",
    );
    defines(
        "rust",
        "#[inline] fn f<'a>(x: &'a u8) { '{'; }\nfn main() {}",
        "f main",
    );
    defines(
        "rust",
        r###"/* /* */ fn a() {} */ const S: &str = r"\"; const T: &str = r##""# fn b() {}"##; fn c() {}"###,
        "c",
    );
    defines(
        "python",
        "'''\nprint(1)\n'''\nimport a\nK = 1\ndef f():\n  g()\n",
        "f",
    );
    defines(
        "javascript",
        "const fs = require('fs'), f = () => 1;\nexport class G {}\n// h();",
        "G f",
    );
}

#[test]
fn macros_old_styles_and_errors_hide_no_function() {
    for language in ["c", "cpp"] {
        defines(language, "main(n, v) int n; char **v; { }", "main");
        defines(language, ";main() {}", "main");
        defines(
            language,
            "int f() { FAST FOR(i, n) { x(\"}\"); } FOR(j, m) y++; return 0 }\nint main() {}",
            "f main",
        );
        defines(
            language,
            "int main() {\n  printf(\"a);\n}\nint f() {}",
            "f main",
        );
    }
    defines(
        "java",
        "class A { public static void main(String[] a) { int x = 1 } ",
        "A main",
    );
    defines("rust", "fn main() { let x = ; ", "main");
    defines("python", "def broken(:", "broken");
    defines("javascript", "console.log(1", "main");
}

#[track_caller]
fn slips(language: &str, text: &str, expected: &str) {
    let each = edits::slips(text, named(language).unwrap()).into_iter();
    let each = each.map(|edit| format!("{}→{}", &text[edit.place], edit.to));
    assert_eq!(each.collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn slips_leave_comments_strings_types_and_tests() {
    slips(
        "c",
        "#include <a1.h>\n#define N 9\n/* 1 < 2 */ if (i<n && p->x>=-1e-3) k += '1' - s[0x1F] << 010; // 3\n",
        "9→10 <→<= &&→|| >=→> -→ 1e-3→2e-3 +=→-= -→+",
    );
    slips(
        "cpp",
        "map<int, vector<long>> m; if (a<b || c>d) cin >> x; for (;i<n;) f(j>k);",
        "<→<= ||→&& >→>= <→<= >→>=",
    );
    slips(
        "java",
        "List<int[]> a = new ArrayList<>(); boolean b = x != y; @Test void t() { f(1); } long c = 7L;",
        "!=→== 7L→8L",
    );
    slips(
        "rust",
        "fn f<'a>(p: &'a Vec<(u8, u8)>) -> bool { g(|| p.0); (1_000_i64..=2).len() == n || true }\n#[cfg(test)]\nmod tests { fn t() { 1 + 1; } }\nconst A: f64 = 0.5;",
        "1_000_i64→1001_i64 ..=→.. 2→3 ==→!= ||→&& true→false 0.5→1.5",
    );
    slips(
        "python",
        "def f(a) -> int:\n    '''1 + 1'''\n    return -a if a and True else b2  # 4\n\ndef test_f():\n    x = 1\n\n    assert f(2)\ny = 5\n",
        "-→ and→or True→False 5→6",
    );
    slips(
        "javascript",
        "f(`1 ${a + 2}`, /3/, b === c); test('t', () => 4);",
        "+→- 2→3 ===→!==",
    );
}

#[test]
fn only_plainly_set_variables_spare_the_builds() {
    let risk = |body: &str| {
        c::C.unset_risk(&parse(
            "c",
            &format!("int main(int c, char **v) {{ {body} return 0; }}"),
        ))
    };
    for body in [
        "int sum; sum += 1;",
        "int a = f(1, c), s; s = s + 1;",
        "int found; if (c) found = 1;",
        "char s[9];",
        "unsigned char s[9];",
        "int a[9], sum; sum += a[0];",
        "int *p; *p = 1;",
        "for (int i; i < 9; i++);",
    ] {
        assert_eq!(risk(body), UnsetRisk::High, "{body}");
    }
    for body in ["int a[9];", "double a[2][2]; int n = 0;"] {
        assert_eq!(risk(body), UnsetRisk::InArrayOfNumbers, "{body}");
    }
    for body in [
        "int sum = 0, n; scanf(\"%d\", &n);",
        "int i; for (i = 0; i < 9; i++);",
        "int i; if (c) return 1; for (i = 0; i < 9; i++);",
        "long a = c * c, b = 1;",
    ] {
        assert_eq!(risk(body), UnsetRisk::None, "{body}");
    }
}

fn first_diagnostic(language: &str, said: &str) -> diagnostic::Diagnostic {
    let (sources, recipe) = (Sources::default(), recipe(language));
    messages::diagnostics(said.lines(), &sources, &recipe)
        .next()
        .unwrap()
}

#[test]
fn each_compiler_is_read_into_a_diagnostic() {
    for (language, said, file, column) in [
        (
            "c",
            "a.c: In function ‘f’:\n./a.c:3:7: error: x\n    3 | y",
            "a.c",
            Some(7),
        ),
        ("java", "p/A.java:3: error: x\n1 error", "p/A.java", None),
        (
            "python",
            "  File \"a.py\", line 3\n    x\nSyntaxError: y",
            "a.py",
            None,
        ),
        ("rust", "error[E0425]: x\n --> a.rs:3:7\n", "a.rs", Some(7)),
        (
            "javascript",
            "/box/a.js:3\nx\n^\n\nSyntaxError: y\n    at z",
            "a.js",
            None,
        ),
    ] {
        let found = first_diagnostic(language, said);
        assert_eq!(
            (
                found.file.as_deref(),
                found.line,
                found.column,
                found.severity
            ),
            (Some(file), Some(3), column, Severity::Error)
        );
    }
    let unlinked = first_diagnostic(
        "cpp",
        "a.cpp:(.text+0x5): undefined reference to `A::f(int)'",
    );
    assert_eq!(
        (unlinked.cause, unlinked.symbol.as_deref()),
        (Some(Cause::Undefined), Some("f"))
    );
}

#[test]
fn each_compiler_names_what_it_lacks() {
    let name = |language: &str, said: &str, in_foreign_file| {
        let error = diagnostic::Diagnostic {
            in_foreign_file,
            ..first_diagnostic(language, said)
        };
        messages::missing_in_build(&error, &recipe(language)).map(|library| library.name)
    };
    let unknown_class = "A.java:1: error: cannot find symbol\n  symbol:   class In\n";
    for (language, said, expected) in [
        (
            "c",
            "a.c:1:10: fatal error: gsl/rng.h: No such file or directory",
            Some("gsl/rng.h"),
        ),
        (
            "c",
            "a.c:1:10: fatal error: 'lab.h' file not found",
            Some("lab.h"),
        ),
        (
            "java",
            "A.java:1: error: package org.lab does not exist",
            Some("org.lab"),
        ),
        ("java", unknown_class, Some("In")),
        (
            "java",
            "A.java:1: error: cannot find symbol\n  symbol:   variable n",
            None,
        ),
    ] {
        assert_eq!(name(language, said, false).as_deref(), expected);
    }
    assert_eq!(name("java", unknown_class, true), None);
}

fn read_in_every_way(text: &str) {
    for &language in ALL {
        let code = Code::parse(text, language.facts());
        assert!(
            code.tokens()
                .iter()
                .all(|token| text.get(token.range()) == Some(token.text))
        );
        language.outline("a", &code);
        language.unset_risk(&code);
        let mut sources = Sources {
            main: "a".into(),
            compiled: vec!["a".into()],
            files: [("a".into(), text.into())].into(),
            ..Sources::default()
        };
        let recipe = recipe(language.facts().name);
        language.repair(&mut sources, &recipe, &Default::default());
        language.repair_whole(&mut sources, &recipe);
        language.attach_driver(&mut sources, "driver");
        language.finish(&mut sources);
    }
}

#[test]
fn deep_nesting_takes_no_stack() {
    for (open, close) in [("(", ")"), ("{", "}"), ("a.b(", ")"), ("#define a ", "")] {
        let text = format!(
            "void main() {{ {}1{}; }}",
            open.repeat(5000),
            close.repeat(5000)
        );
        let small_stack = std::thread::Builder::new().stack_size(256 << 10);
        small_stack
            .spawn(move || read_in_every_way(&text))
            .unwrap()
            .join()
            .unwrap();
    }
}

#[test]
fn a_huge_file_is_read_as_plain_words() {
    let text = format!(
        "int table[] = {{ {} }};\nint main() {{}}",
        "1, ".repeat(400_000)
    );
    assert!(parse("c", &text).root().is_none());
    defines("c", &text, "main");
    let text = format!("package p;\nclass A {{ static void main(String[] a) {{}} {text} }}");
    let mut sources = Sources {
        main: "A.java".into(),
        files: [("A.java".into(), text.into())].into(),
        ..Sources::default()
    };
    java::Java.finish(&mut sources);
    assert_eq!(sources.main, "p.A");
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_text_can_be_read(text in r#"([-+<>=.&|"'`#/*\\()\[\]{};\nRrè٣_ 09]|void main|class|include|input|await|@Test|def test_){0,30}"#) {
        read_in_every_way(&text);
        for &language in ALL {
            prop_assert!(edits::slips(&text, language).into_iter().all(|edit| edited(&text, vec![edit]) != text));
        }
    }
}
