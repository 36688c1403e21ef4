//! Feeds the parsers with mangled copies of good input. None may panic.
//!
//! As tests, each gets a few hundred inputs, the same on every run.
//! Those of private parsers stand beside them, named `fuzz_…`.
//! tests/fuzz/run gives the same tests to libFuzzer, for as long as you like.

#[cfg(fuzzing)]
#[path = "../tests/fuzz/libfuzzer.rs"]
mod libfuzzer;

use crate::compare::{self, prompts};
use crate::course::Course;
use crate::diagnose::{output, trace::Crash};
use crate::model::{BuildSettings, Comparison, Distribution, Files, Law, TokenRules, Tolerance};
use crate::snapshot::Snapshot;
use crate::submission::{self, Sources, Submission};
use crate::{disk, oracle, text};
use std::panic::{AssertUnwindSafe, catch_unwind};

const AWKWARD: [&[u8]; 24] = [
    b"\n",
    b"\r\n",
    b" ",
    b"\0",
    b"\xff",
    b"\xc3",
    b"\xef\xbb\xbf",
    "è".as_bytes(),
    "İ".as_bytes(),
    "𝄞".as_bytes(),
    b"\\",
    b"\"",
    b"'",
    b"/",
    b"_",
    b"-",
    b".",
    b"=",
    b"0",
    b"1e999",
    b"nan",
    b"9223372036854775807",
    b"-9223372036854775808",
    b"99999999999999999999",
];

fn mangle(random: &mut fastrand::Rng, seeds: &[&str]) -> Vec<u8> {
    let pick = |random: &mut fastrand::Rng| seeds[random.usize(..seeds.len())].as_bytes();
    let span = |random: &mut fastrand::Rng, length: usize| {
        let start = random.usize(..=length);
        let longest = [0, 1, 4, 40][random.usize(..4)];
        start..length.min(start + random.usize(..=longest))
    };
    let mut bytes = pick(random).to_vec();
    for _ in 0..random.usize(1..6) {
        let (place, other) = (span(random, bytes.len()), pick(random));
        let piece = match random.u8(..5) {
            0 => Vec::new(),
            1 => vec![random.u8(..)],
            2 => bytes[place.clone()].repeat(random.usize(..30)),
            3 => other[span(random, other.len())].to_vec(),
            _ => AWKWARD[random.usize(..AWKWARD.len())].to_vec(),
        };
        bytes.splice(place, piece);
    }
    bytes
}

pub fn fuzz(seeds: &[&str], parse: impl Fn(&[u8])) {
    #[cfg(fuzzing)]
    libfuzzer::run(seeds, &parse);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let input = mangle(&mut random, seeds);
        let survived = catch_unwind(AssertUnwindSafe(|| parse(&input))).is_ok();
        assert!(survived, "on the input b\"{}\"", input.escape_ascii());
    }
}

pub fn fuzz_text(seeds: &[&str], parse: impl Fn(&str)) {
    fuzz(seeds, |bytes| parse(&text::decode(bytes).0));
}

#[test]
fn patterns_comparisons_and_diagnoses() {
    let tolerance = Tolerance {
        absolute: Some(0.1),
        relative: Some(0.1),
        covers_integers: false,
    };
    let rules = TokenRules {
        tolerance,
        ignore_case: true,
        ..TokenRules::default()
    };
    let laws = [
        Law::Geometric { p: 0.5 },
        Law::Uniform {
            min: i64::MIN,
            max: i64::MAX,
        },
        Law::Table(vec![(1, 1.0)]),
    ];
    let mut comparisons = vec![
        Comparison::Lines,
        Comparison::Exact,
        Comparison::Spaces,
        Comparison::Trimmed,
        Comparison::Vpl,
        Comparison::Pattern,
        Comparison::Regex,
        Comparison::Contains,
        Comparison::Numbers(tolerance),
        Comparison::Tokens(rules),
        Comparison::Tokens(TokenRules {
            ignore_order: true,
            at_end: true,
            same_spacing: true,
            ..rules
        }),
    ];
    comparisons.extend(laws.map(|law| Comparison::Distribution(Distribution { count: 24, law })));
    let values = format!("|{}", "1 2 ".repeat(12));
    fuzz(
        &[
            "a [..] b\n...\nx[..]\n...\nend|a 1 b\nxy\nend\n",
            "Min: 1.50, -3e2\n01:06\n|n: min 1,5 -300\n1:6\n",
            " **\n*\n|**\n\x08*",
            &values,
        ],
        |bytes| {
            let (expected, got) =
                bytes.split_at(bytes.iter().position(|&byte| byte == b'|').unwrap_or(0));
            let got = got.get(1..).unwrap_or_default();
            for comparison in &comparisons {
                if compare::mismatch(comparison, expected, got).is_some() {
                    let mismatch = output::Mismatch {
                        comparison,
                        expected,
                        got,
                    };
                    drop((
                        compare::picture(comparison, expected, got),
                        mismatch.slip(),
                        mismatch.amount(),
                        mismatch.extra_output(|_| false),
                        mismatch.prints_instead_of_returning(),
                    ));
                }
            }
            crate::engine::repetition::repetition(got, true);
            let waits = [0, got.len() / 3, got.len() / 2, got.len()];
            let versions = prompts::without_prompts(
                got,
                &waits,
                &prompts::Answers::of_reference(expected),
                expected,
            );
            assert!(versions.iter().all(|version| version.len() < got.len()));
        },
    );
}

#[test]
fn snapshots() {
    fuzz(
        &[
            "---\ninfo:\n  format: 1\n  input: 'ab12'\n  ending: ' \\n'\n  escaped: true\n---\na\\x0D\n\\\\b\n",
            "---\n---\n3\n",
        ],
        |bytes| {
            if let Ok(Snapshot { output, .. }) = Snapshot::parse(bytes) {
                let snapshot = Snapshot {
                    input: None,
                    output,
                };
                assert_eq!(Snapshot::parse(snapshot.render().as_bytes()), Ok(snapshot));
            }
        },
    );
}

#[test]
fn oracle_lines() {
    let oracles = serde_json::json!([
        ["mastermind", { "secret": "10016" }],
        ["mastermind", { "answers": ["5 5", "0 1"], "strictness": "any" }],
        ["mastermind", { "adversary": true, "length": 2, "digits": 3, "strictness": "consistent" }],
        ["script", { "steps": [{ "expect": "0[..]" }, { "send": "x" }, { "expect": "..." }] }],
    ]);
    fuzz(
        &[
            "00000\n00111\n01012\n01103\n10014\n10015\n10016\n",
            "00\n11\n12\n21\n",
            "Guess: 00000\n",
        ],
        |bytes| {
            for (entry, ignore_prompts) in oracles
                .as_array()
                .unwrap()
                .iter()
                .zip([bytes.len() % 2 == 0].repeat(4))
            {
                let mut oracle = oracle::builtin(
                    entry[0].as_str().unwrap(),
                    entry[1].as_object().unwrap(),
                    ignore_prompts,
                )
                .unwrap();
                for piece in bytes.chunks(6) {
                    oracle.hear(piece);
                    oracle.program_waits();
                }
                oracle.ruling();
            }
        },
    );
}

#[test]
fn limits_and_the_rest_of_a_course() {
    let folder = tempfile::tempdir().unwrap();
    let seeds = [
        "limits = { cpu = \"1.5s\", wall = \"2min\", memory = \"256MiB\", output = \"1kB\", processes = 64 }\nwarnings = { penalty = \"10%\" }\n[[case]]\nname = \"a\"\n",
        "[[group]]\nname = \"g\"\npoints = 2\n[[case]]\nname = \"a\"\ngroup = \"g\"\ncompare = { mode = \"distribution\", law = \"table\", count = 9, table = { 1 = \"1/4\", 2 = 0.75 } }\n",
        "[language.c]\ntime_factor = 2\n[[case]]\nname = \"a\"\nfiles = { a = { file = \"exercise.toml\" } }\noracle = { builtin = \"mastermind\", length = 4, digits = 6, answers = [\"0 1\"] }\n",
        "requires = \"0.1\"\nscale = 30\n[assignment.a]\nexercises = { ex = 1 }\ndeadline = 2026-11-19T23:59:00+01:00\nlate = { penalty = \"10%\", per = \"1d\" }\n",
    ];
    fuzz(&seeds, |bytes| {
        let is_course = bytes.windows(10).any(|word| word == b"assignment");
        let (course, exercise) = if is_course {
            (bytes, seeds[0].as_bytes())
        } else {
            (&b""[..], bytes)
        };
        disk::write(&folder.path().join("cases/course.toml"), course).unwrap();
        disk::write(&folder.path().join("cases/ex/exercise.toml"), exercise).unwrap();
        match Course::find(Some(folder.path()), oracle::check)
            .and_then(|course| course.exercise("ex"))
        {
            Ok(exercise) => assert!(exercise.max_score().is_finite()),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    });
}

#[test]
fn sources_and_traces() {
    let build = BuildSettings::plain(crate::course::built_in_recipes());
    let seeds = [
        "#include <conio.h>\n#include \"A.h\"\n/* } */ int f(int x) { return '}'; }\nvoid main() { system(\"pause\"); getch(); return; }\n",
        "package a.b;\n@Note(\"x\") public class Es1 { class B {} public static void main(String[] a) {} }\n",
        "import b\n'''x'''\nmod b; fn f<'a>() { r#\"\"#; }\nfn main() {}\n",
        "Traceback (most recent call last):\n  File \"/program/a.c\", line 1, in f\nError: x\n==1==ERROR: AddressSanitizer: SEGV on 0\n #0 0x1 in f /box/a.c:1\n",
    ];
    fuzz(&seeds, |bytes| {
        for ending in ["c", "cpp", "java", "py", "rs", "js"] {
            let files = Files::from([
                (format!("x/a.{ending}"), bytes.to_vec()),
                (format!("b.{ending}"), bytes[bytes.len() / 2..].to_vec()),
            ]);
            let _ = submission::tidy(
                &Submission {
                    files,
                    ..Submission::default()
                },
                &["a*".into()],
                &build,
            );
        }
        let sources = Sources {
            files: Files::from([("a.c".into(), b"x\n".to_vec())]),
            ..Sources::default()
        };
        let _ = Crash::read(bytes, &sources, &Default::default())
            .map(|crash| crash.explained(&sources, &Default::default()));
    });
}
