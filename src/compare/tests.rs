use super::*;
use crate::model::{DiffSide, Distribution, Law, TokenRules, Tolerance};
use proptest::prelude::*;

const CLOSE: Tolerance = Tolerance {
    absolute: Some(1e-3),
    relative: Some(1e-3),
    covers_integers: false,
};

fn tokens(change: fn(&mut TokenRules)) -> Comparison {
    let mut rules = TokenRules::default();
    change(&mut rules);
    Comparison::Tokens(rules)
}

#[track_caller]
fn check(comparison: &Comparison, expected: &str, right: &[&str], wrong: &[&str]) {
    for got in right {
        assert_eq!(
            mismatch(comparison, expected.as_bytes(), got.as_bytes()),
            None,
            "{got:?}"
        );
    }
    for got in wrong {
        assert!(
            mismatch(comparison, expected.as_bytes(), got.as_bytes()).is_some(),
            "{got:?}"
        );
    }
}

#[test]
fn by_line() {
    check(
        &Comparison::Lines,
        "a b\nc\n",
        &["a b\r\nc", "a b \t\nc\n\n \n"],
        &[
            "a  b\nc", " a b\nc", "\na b\nc", "a b\n\nc", "a b", "a b\nc\0",
        ],
    );
    check(&Comparison::Lines, "", &["", "\n"], &["x"]);
    check(
        &Comparison::Exact,
        "a\n",
        &["a\n"],
        &["a", "a\r\n", "a \n", "a\n\n"],
    );
    check(
        &Comparison::Spaces,
        "a b\n c\n",
        &["a \t b \n\tc"],
        &["ab\n c", "a b c", "a b\nc", "a b\n\n c"],
    );
}

#[test]
fn by_token() {
    check(
        &tokens(|_| {}),
        "a 1.0",
        &[" a\n\n1.0 "],
        &["A 1.0", "a 1", "1.0 a", "a", "a 1.0 b"],
    );
    check(
        &tokens(|rules| rules.ignore_case = true),
        "perché",
        &["PERCHÉ"],
        &["perche"],
    );
    check(
        &tokens(|rules| rules.ignore_order = true),
        "a b b",
        &["b a b"],
        &["a a b", "a b", "b b a a"],
    );
    check(
        &tokens(|rules| rules.same_spacing = true),
        "a b\n",
        &["a b\n"],
        &["a  b\n", "a b"],
    );
    check(
        &tokens(|rules| rules.ignore_punctuation = true),
        "a, b",
        &["a b!"],
        &["ab"],
    );
    check(
        &tokens(|rules| rules.at_end = true),
        "a b",
        &["x a b"],
        &["a b x", "b"],
    );
}

#[test]
fn tolerance_spares_neither_integers_nor_nan() {
    let close = tokens(|rules| rules.tolerance = CLOSE);
    check(
        &close,
        "1.5",
        &["1.5004", "15e-1", "+1.50"],
        &["nan", "inf", "-nan", "1e999", "1,5", "1.6", "0x1.8p0"],
    );
    check(
        &close,
        "1000000",
        &["1000000", "1000000.00"],
        &["1000001", "1000000.4"],
    );
    check(
        &close,
        "9007199254740993",
        &[],
        &["9007199254740992", "9007199254740992.0"],
    );
    check(&close, "0.1", &["0.101", "0.099"], &["0.1011"]);
    let loose = tokens(|rules| {
        rules.tolerance = Tolerance {
            covers_integers: true,
            ..CLOSE
        }
    });
    check(&loose, "1000000", &["1000001"], &["1002000"]);
}

#[test]
fn by_number() {
    let numbers = Comparison::Numbers(Tolerance::default());
    check(
        &numbers,
        "3 -4 0.5",
        &["x=3, y=-4; z=.50.", "03 (-4) 5e-1"],
        &["3 4 0.5", "3-4 0.5", "3 -4", "3 -4 0.5 1", "3 -4 nan"],
    );
}

#[test]
fn by_search() {
    check(
        &Comparison::Pattern,
        "took [..] s\n...\nend\n",
        &["took 3 s\nend", "took  s\na\nend\nend\n"],
        &["took 3\ns\nend", "took 3 s", "took 3 s\nend\nx"],
    );
    check(
        &Comparison::Pattern,
        "...\na\nb\n...\n",
        &["a\na\nb", "a\nb\nc"],
        &["a\nc\nb", ""],
    );
    check(
        &Comparison::Pattern,
        "error: [..]",
        &["error: ", "error: x"],
        &["error", "error: x\ny"],
    );
    check(
        &Comparison::Pattern,
        "a [..] b [..] [..]",
        &["a x b", "a x b y", "a x b y z"],
        &["a x by", "a b"],
    );
    check(&Comparison::Pattern, "ab[..]ba", &["abba"], &["aba"]);
    check(&Comparison::Regex, "^a+$", &["aa\n", "a"], &["ab"]);
    check(&Comparison::Contains, "b\nc\n", &["ab \r\ncd"], &["b c"]);
}

fn geometric(p: f64, count: usize) -> Comparison {
    Comparison::Distribution(Distribution {
        count,
        law: Law::Geometric { p },
    })
}

fn throws(p: f64, count: usize, shift: i64) -> String {
    let mut random = fastrand::Rng::with_seed(7);
    (0..count)
        .map(|_| format!("{}\n", (1..).find(|_| random.f64() < p).unwrap() + shift))
        .collect()
}

#[test]
fn by_law() {
    let wrong = [
        throws(0.5, 5000, 0),
        throws(0.6, 5000, 1),
        throws(0.6, 5000, -1),
        throws(0.6, 4999, 0),
        "1\n".repeat(5000),
        "x".into(),
    ];
    check(
        &geometric(0.6, 5000),
        "",
        &[&throws(0.6, 5000, 0)],
        &wrong.each_ref().map(String::as_str),
    );
    let die = Comparison::Distribution(Distribution {
        count: 6000,
        law: Law::Uniform { min: 1, max: 6 },
    });
    check(
        &die,
        "",
        &[&"1 2 3 4 5 6 ".repeat(1000)],
        &[&"0 1 2 3 4 5 ".repeat(1000), &"1 2 3 4 5 ".repeat(1200)],
    );
}

#[test]
fn the_bound_is_that_of_the_dkw_inequality() {
    // sqrt(ln(2e8) / 10000) = 0.04372, which is 218.6 of 5,000 values.
    let coin = Comparison::Distribution(Distribution {
        count: 5000,
        law: Law::Table(vec![(0, 0.5), (1, 1.0)]),
    });
    let heads = |count: usize| "0 ".repeat(count) + &"1 ".repeat(5000 - count);
    check(
        &coin,
        "",
        &[&heads(2718), &heads(2282)],
        &[&heads(2719), &heads(2281)],
    );
}

#[test]
fn a_diff_is_short_and_shows_the_first_difference() {
    let expected: String = (0..100_000).map(|n| format!("{n} x\n")).collect();
    let got = expected
        .replace("\n70000 x", "\n70000  x")
        .replace("\n70001 x", "\nother");
    let Evidence::Diff(lines) = diff(expected.as_bytes(), got.as_bytes(), LineEnds::Ignore) else {
        panic!()
    };
    let ours: Vec<_> = lines
        .iter()
        .filter(|line| line.side == DiffSide::Got)
        .map(|line| (line.number, line.text.as_str()))
        .collect();
    assert_eq!(ours, [(70001, "70000··x"), (70002, "other")]);
    assert_eq!(lines.len(), 8);
}

fn comparisons() -> Vec<Comparison> {
    vec![
        Comparison::Lines,
        Comparison::Exact,
        Comparison::Spaces,
        Comparison::Trimmed,
        Comparison::Pattern,
        Comparison::Contains,
        Comparison::Numbers(CLOSE),
        tokens(|rules| rules.tolerance = CLOSE),
        tokens(|rules| {
            *rules = TokenRules {
                ignore_case: true,
                ignore_order: true,
                ignore_punctuation: true,
                same_spacing: true,
                at_end: true,
                tolerance: CLOSE,
                ..TokenRules::default()
            }
        }),
    ]
}

#[test]
fn punctuation_that_is_part_of_a_number_counts() {
    let loose = tokens(|rules| rules.ignore_punctuation = true);
    check(&loose, "-5", &["-5.", "(-5)"], &["5", "- 5"]);
    check(&loose, "5", &["+5", "5!", "--5--"], &["-5", ".5"]);
    check(&loose, "pi: 3.14", &["pi=3.14."], &["pi 3 14", "pi 3,14"]);
    check(
        &loose,
        "1-2, 1e-3",
        &["1 2 1e-3"],
        &["1 -2 1e-3", "1 2 1e 3"],
    );
}

#[test]
fn tokens_can_be_those_of_a_contest() {
    let contest = tokens(|rules| (rules.ignore_ascii_case, rules.tolerance) = (true, CLOSE));
    check(
        &contest,
        "è a 1000.0",
        &["è\x0bA 1.e3"],
        &["È a 1000", "è a inf"],
    );
}

fn output() -> impl Strategy<Value = Vec<u8>> {
    let pieces: &[&[u8]] = &[
        b"a",
        b"B",
        b"0",
        b"17",
        b".",
        b"-",
        b"e",
        b" ",
        b"\n",
        b"\r\n",
        b"[..]",
        b"...\n",
        b"\xe8",
        b"\0",
        b"nan",
        "è".as_bytes(),
        &[b'x'; 70],
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..14)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn every_output_equals_itself(text in output()) {
        for comparison in comparisons() {
            prop_assert_eq!(mismatch(&comparison, &text, &text), None, "{:?}", comparison);
        }
    }

    #[test]
    fn each_mode_is_laxer_than_the_one_before(a in output(), b in output()) {
        let ladder = [Comparison::Exact, Comparison::Lines, Comparison::Spaces, tokens(|_| {})];
        for got in [b.clone(), [&a[..], b" \n"].concat()] {
            prop_assert!(ladder.iter().map(|mode| mismatch(mode, &a, &got).is_none()).is_sorted());
        }
    }

    #[test]
    fn a_block_is_found_where_a_plain_search_finds_it(block in "[aaaaaab*]{0,24}", before in "[aaaaaab]{0,60}", whole in any::<bool>()) {
        let lines = |text: &str| text.chars().map(|line| format!("{line}\n")).collect::<String>();
        let got = format!("{before}{}", if whole { block.replace('*', "b") } else { String::new() });
        let is_there = regex::Regex::new(&block.replace('*', ".")).unwrap().is_match(&got);
        let pattern = format!("...\n{}...", lines(&block).replace('*', "[..]"));
        prop_assert_eq!(mismatch(&Comparison::Pattern, pattern.as_bytes(), lines(&got).as_bytes()).is_none(), is_there);
    }

    #[test]
    fn pictures_hold_no_control_characters(a in output(), b in output()) {
        for comparison in comparisons().into_iter().chain([Comparison::Regex]) {
            let message = mismatch(&comparison, &a, &b);
            let Evidence::Diff(lines) = picture(&comparison, &a, &b) else { panic!() };
            let mut texts = lines.into_iter().map(|line| line.text).chain(message.into_iter().flat_map(|message| message.args).map(|arg| arg.1));
            prop_assert!(texts.all(|text| !text.contains(char::is_control)));
        }
    }
}
