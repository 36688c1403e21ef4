//! JavaScript, and that its coming changes no other language's mark.

use crate::rules_support::{C, JAVA, PYTHON, doubling};
use crate::support::{Folder, needs};

const DOUBLE: &str =
    "const n = Number(require('fs').readFileSync(0, 'utf8'));\nconsole.log(2 * n);\n";
const LINES: &str = "const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });\n";

#[test]
fn programs_run_however_they_read_and_import() {
    needs!("node");
    let part = "export const twice = n => 2 * n;";
    let programs: [&[(&str, &str)]; 6] = [
        &[("my first.js", DOUBLE)],
        &[("a.js", &DOUBLE.replace("(0,", "('/dev/stdin',"))],
        &[(
            "a.js",
            &format!("{LINES}rl.on('line', n => console.log(2 * n));"),
        )],
        &[(
            "a.mjs",
            "import readline from 'node:readline';\nfor await (const n of readline.createInterface(process.stdin)) console.log(2 * n);",
        )],
        &[
            (
                "src/a.js",
                "import { twice } from './lib.js';\nconsole.log(twice(3));",
            ),
            ("src/lib.js", part),
        ],
        &[
            ("run.js", "console.log(require('./lib')(3));"),
            ("lib/index.js", "module.exports = n => 2 * n;"),
            ("node_modules/x/index.js", "console.log(0);"),
        ],
    ];
    for settings in ["", "io = \"terminal\""] {
        for files in programs {
            let result = doubling(settings).hand_in(files);
            assert_eq!(result.passes(&[]).0["language"], "javascript");
        }
    }
    let asking = format!(
        "{LINES}setTimeout(() => rl.question('n? ', n => {{ console.log(2 * n); rl.close(); }}), 200);"
    );
    doubling("prompts = \"ignore\"")
        .hand_in(&[("a.js", &asking)])
        .passes(&[]);
}

#[test]
fn failures_name_their_line() {
    needs!("node");
    let course = doubling("limits = { memory = \"64MiB\", cpu = \"5s\" }");
    let hand_in = |source: &str| course.hand_in(&[("a b.js", source)]);
    hand_in("console.log(6);\nlet x = ;")
        .is("compile-error")
        .says("\na b.js:2\nlet x = ;")
        .says("SyntaxError");
    for start in ["", "import 'fs';"] {
        hand_in(&format!(
            "{start}\nfunction f(list) {{\n  return list.length;\n}}\nf(null);"
        ))
        .is("runtime-error")
        .diagnosed("crash")
        .says("a b.js, line 3: TypeError");
    }
    hand_in("const f = n => 1 + f(n);\nf(1);").says("base case");
    hand_in("const all = [];\nfor (let i = 0; i < 400; i++) all.push(new Array(250000).fill(i));")
        .is("memory-limit");
}

#[test]
fn a_driver_gets_the_functions_without_the_students_program() {
    needs!("node");
    let driver = "// requires: twice(n)\nconst { twice } = require('./submission');\nconsole.log(twice(Number(require('fs').readFileSync(0, 'utf8'))));";
    let course = doubling("forbid = [\"var\", \"eval\"]")
        .with("cases/ex/driver/javascript/driver.js", driver);
    for source in [
        "function twice(n) { return 2 * n; }",
        "exports.twice = n => 2 * n",
        "export function twice(n) { return 2 * n; }\nconsole.log(twice(1));",
        "const lines = require('fs').readFileSync(0, 'utf8').split('\\n')\nconst [a] = lines[1].split(' ')\nconsole.log(a)\nprocess.exit(1)\nconst K = 2\nconst twice = n => K * n",
        &format!(
            "{LINES}rl.question('n? ', n => console.log(twice(n)));\nsetInterval(() => console.log(0), 1);\nconst twice = n => 2 * n;"
        ),
        "import readline from 'readline/promises';\nconst rl = readline.createInterface(process.stdin, process.stdout);\nconst n = await rl.question('n? ');\nawait rl.question('?');\nconst K = await 2;\nconst twice = n => K * n;",
        "const { readSync } = require('fs'), key = Buffer.alloc(1);\nwhile (key[0] !== 10) readSync(0, key);\nconst twice = n => 2 * n;",
    ] {
        course.hand_in(&[("driver.js", source)]).passes(&[]);
    }
    let hand_in = |source: &str| course.hand_in(&[("a.js", source)]);
    hand_in("function twise() {}")
        .diagnosed("missing-function")
        .says("requires `twice(n)`");
    hand_in("function twice( {}")
        .is("compile-error")
        .says("a.js:1");
    hand_in("const K = 2;\nconst twice = n => n.a.b;").says("a.js, line 2");
    hand_in("require('left-pad');\nconst twice = n => 2 * n;").says("left-pad");
}

#[test]
fn forbid_catches_what_is_used() {
    needs!("node");
    let course =
        doubling(r#"forbid = ["sort", "Math.max", "parseInt", "os", "fs.readdirSync", "for"]"#);
    for (code, used) in [
        (
            "// [].sort()\nconst s = `for ${'parseInt'}`, r = /Math.max/;",
            "",
        ),
        (
            "class A { sort() {} }\nnew A().sort();\nfunction parseInt(os) { return os; }\nparseInt(Math.min(1));",
            "",
        ),
        ("`${[1].sort()}`;\nfor (;;) break;", "sort, for"),
        ("[1]['sort']();\n['1'].map(parseInt);", "sort, parseInt"),
        ("const M = Math, { max: biggest } = M;", "Math.max"),
        (
            "require('node:os');\nconst files = require('fs');\nfiles.readdirSync;",
            "os, fs.readdirSync",
        ),
        (
            "import { readdirSync as list } from 'node:fs';",
            "fs.readdirSync",
        ),
    ] {
        let result = course.hand_in(&[("a.js", &format!("{code}\nconsole.log(6);"))]);
        match used {
            "" => result.passes(&[]),
            used => result.diagnosed("forbidden").says(&format!("uses {used}.")),
        };
    }
}

#[test]
fn an_oracle_sees_a_wait_and_a_timer_is_no_stall() {
    needs!("node");
    for io in ["pipe", "terminal"] {
        let course = Folder::exercise(&format!(
            "io = \"{io}\"\noracle = {{ builtin = \"mastermind\", secret = \"00000\" }}\n[[case]]\nname = \"a\""
        ));
        let play = |source: &str| {
            course.hand_in(&[(
                "a.js",
                &format!("{LINES}rl.on('line', () => process.exit());\n{source}"),
            )])
        };
        let guess = "console.log('00000')";
        play(guess).is("accepted");
        play(&format!("setTimeout(() => {guess}, 400);")).is("accepted");
        play(&format!(
            "let ticks = 0;\nsetInterval(() => ++ticks === 20 && {guess}, 20);"
        ))
        .is("accepted");
        play("").is("stalled");
    }
}

#[test]
fn stray_scripts_change_no_mark() {
    needs!("javac", "gcc", "python3");
    let course = doubling("");
    let javadoc = [
        ("doc/index.html", "<html>"),
        ("doc/script.js", "function show(type) { count = 0; }"),
        (
            "doc/member-search-index.js",
            "memberSearchIndex = [];updateSearchResults();",
        ),
        (
            "doc/script-dir/jquery-3.6.1.min.js",
            "console.log(process.argv)",
        ),
    ];
    let with = |more: &[(&str, &str)]| course.hand_in(&[&javadoc, more].concat());
    with(&[("Es1.java", JAVA)]).passes(&[]);
    with(&[("a.c.txt", C)]).passes(&["built as a.c"]);
    with(&[("a.py", PYTHON), ("ex.js", "console.log(0)")]).passes(&[]);
    let data = "1;".repeat(5 << 19);
    with(&[("a.c", C), ("data.js", &data), ("more.js", &data)]).passes(&[]);
    with(&[]).is("missing").diagnosed("no-source");
    course
        .hand_in(&[("page.js", "document.write(6);")])
        .is("missing");
    doubling("languages = [\"c\"]")
        .hand_in(&[("a.js", DOUBLE)])
        .is("missing");
}

#[test]
fn doctor_tries_node_where_the_course_uses_it() {
    needs!("node");
    let course = doubling("").with("reference/ex/solution.js", DOUBLE);
    let report = course.json(&["doctor"]);
    let mut languages = report["languages"].as_array().unwrap().iter();
    let found = languages.find(|it| it["name"] == "javascript");
    assert_eq!(found.unwrap()["state"], "works");
    course.judge(&["verify"]).assert().success();
}

#[test]
fn a_courses_own_recipe_inherits_nothing() {
    needs!("node", "gcc");
    let own = "extensions = [\"js\"]\nrun = [\"node\", \"{folder}/{main}\"]";
    for name in ["javascript", "node"] {
        let course = doubling("forbid = [\"sort\"]")
            .with("cases/course.toml", format!("[language.{name}]\n{own}"));
        let result = course.hand_in(&[("a.js", DOUBLE)]);
        assert_eq!(result.passes(&[]).0["language"], name);
        // It has no build, reads comments as code, and is a rival like any other language.
        course.hand_in(&[("a.js", "let x = ;")]).is("runtime-error");
        course
            .hand_in(&[("a.js", &format!("// sort()\n{DOUBLE}"))])
            .diagnosed("forbidden");
        course
            .hand_in(&[("a.js", DOUBLE), ("b.c", C)])
            .diagnosed("several-programs");
    }
    doubling("")
        .with(
            "cases/course.toml",
            "[language.javascript]\ntime_factor = 3",
        )
        .hand_in(&[("a.js", "let x = ;")])
        .is("compile-error");
}

#[test]
fn a_comment_a_variable_called_window_or_a_data_file_changes_nothing() {
    needs!("node");
    let with_data = |name: &str| format!("console.log(require('./{name}').six) // of the window.");
    for files in [
        [
            ("a.js", with_data("conf.json")),
            ("conf.json", "{ \"six\": 6 }".into()),
        ],
        [
            ("a.js", with_data("conf")),
            ("conf.json", "{ \"six\": 6 }".into()),
        ],
        [
            ("a.js", "console.log(require('./b')([6]))".into()),
            ("b.js", "module.exports = window => window.pop()".into()),
        ],
        [
            ("ex.js", "const done = console.log(6)".into()),
            ("old.js", "console.log(5)".into()),
        ],
    ] {
        let files = files.each_ref().map(|(name, text)| (*name, text.as_str()));
        doubling("").hand_in(&files).is("accepted");
    }
}

#[test]
fn under_a_driver_a_trailing_comment_or_a_promised_timer_changes_nothing() {
    needs!("node");
    let driver =
        "const { twice } = require('./submission');\nsetTimeout(() => console.log(twice(3)), 50);";
    let course = doubling("").with("cases/ex/driver/javascript/driver.js", driver);
    for rest in [
        "const two = 2 // twice\nconsole.log(twice(1)) // 2",
        "const two = 2;\nrequire('timers/promises').setTimeout(1).then(() => console.log('late'));",
    ] {
        let source = format!("function twice(n) {{ return two * n }}\n{rest}\n");
        course.hand_in(&[("a.js", &source)]).is("accepted");
    }
}
