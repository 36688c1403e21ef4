use super::*;
use crate::fuzz::fuzz_text;
use crate::language;
use crate::model::Tolerance;

fn dialect(language: &str) -> &'static Dialect {
    language::named(language)
        .unwrap()
        .calls()
        .unwrap()
        .dialect()
}

/// The way to the first difference, if there is one.
fn differs(language: &str, tolerance: Option<f64>, expected: &str, got: &str) -> Option<String> {
    let read = |text| parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let equality = Equality {
        dialect: dialect(language),
        tolerance: Tolerance {
            absolute: tolerance,
            ..Tolerance::default()
        },
    };
    let (expected, got) = (read(expected), read(got));
    let again = read(&render(&got, equality.dialect));
    assert_eq!(
        equality.difference(&again, &got).is_none(),
        got.opaque_part().is_none(),
        "{again:?}"
    );
    equality.difference(&expected, &got).map(|it| it.path)
}

/// A language, what an instructor writes, `==` or `!=`, and what a driver reports.
const PAIRS: &str = r#"
python 4 == 4.0
python "4" != 4
python True != 1
python None != 0
python 'a' == "a"
python 1e-3 == 0.001
python 1_000 == 1000
python -0 == -0.0
python 0.3 != 0.30000000000000004
python 9007199254740993 != 9007199254740992.0
python 100000000000000000000000000000001 != 100000000000000000000000000000000
python float('nan') == nan
python -math.inf == -inf
python (1, 2) != [1, 2]
python (1) == 1
python (1,) != 1
python {1, 2} == {2, 1}
python {1, 2} != [1, 2]
python {} != set()
python {"a": [1], 2: None} == {2: None, "a": [1]}
python {True: 1} != {"True": 1}
python {(1, 2), (2, 1)} == {(2, 1), (1, 2)}
python frozenset({1}) == {1}
python Counter({'a': 2}) == {"a": 2}
python Point(1, 2) == Point(x=1, y=2)
python Point(y=2, x=1) == Point(_x=1, _y=2)
python Point(x=1) != Point(x=1, y=2)
python (1, 2) == tuple(Point(x=1, y=2))
python (1, 2) != Point(x=1, y=2)
python {"x": 1} != Point(x=1)
python Color.RED == RED
python b'ab' != "ab"
python r'\d' == "\\d"
python '\ud83d\ude00' == "😀"
python [1, ...] == [1, ...]
python [1, 2] != <"generator">
java new int[][]{{1}, {}} == [[1], []]
java {1, 2, 3} != [1, 3, 2]
java [1, 2] == {2, 1}
java List.of(1L, 2.5f) == [1, 2.5]
java new ArrayList<>(Arrays.asList('a')) == ['a']
java Map.of("a", 1, "b", 2) == {"b": 2, "a": 1}
java {a=1} == {"a": 1}
java {RED=1} == {(RED): 1}
java Optional.of(3) == Some(3)
java Optional[3] != 3
java Optional.empty() != null
java new Point(1, 2) == Point(x=1, y=2)
java Point[x=1, y=2] == Point(x=1, y=2)
java new BigInteger("123456789012345678901234567890") == 123456789012345678901234567890
java Integer.MAX_VALUE == 2147483647
java true != 1
c true == 1024
c 1 == true
c 'a' == 97
c "a" != 97
c 0xFFu == 255
c (struct point){.x = 1, .y = 2} == point(x=1, y=2)
c {1, {2, NULL}} == node(value=1, next=node(value=2, next=null))
cpp {} == []
cpp {{"a", 1}, {"b", 2}} == {"b": 2, "a": 1}
cpp {{1, 2}, {2, 1}} == {(2, 1), (1, 2)}
cpp std::vector<std::pair<int, int>>{{1, 2}} == [(1, 2)]
cpp 3 == Some(3)
cpp std::nullopt != Some(0)
javascript {a: 1, 2: 3} == {"2": 3, "a": 1}
javascript {x: 1} == Point(x=1)
javascript null != undefined
javascript new Set([1, 2]) == {2, 1}
javascript new Map([["a", 1]]) == {"a": 1}
javascript 10n == 10
rust Some(3) != 3
rust vec![0; 2] == [0, 0]
rust vec![] == []
rust Ok("a".to_string()) == Ok("a")
rust Err(Error::Empty) == Err(Empty)
rust Point { y: 2, x: 1u8 } == Point { x: 1, y: 2 }
rust HashMap::from([(1, 'a')]) == {1: 'a'}
rust HashSet::new() == {}
rust Vec::<i32>::new() == []
rust '\u{e8}' == 'è'
"#;

#[test]
fn values_are_equal_as_their_language_has_it() {
    for line in PAIRS.trim().lines() {
        let (language, pair) = line.split_once(' ').unwrap();
        let (expected, got) = pair.split_once(" == ").or(pair.split_once(" != ")).unwrap();
        let is_equal = differs(language, None, expected, got).is_none();
        assert_eq!(is_equal, pair.contains(" == "), "{line}");
    }
}

#[test]
fn a_tolerance_reaches_inside_and_spares_integers() {
    for (expected, got, path) in [
        ("[1, {'a': (0.3,)}]", "[1.004, {'a': (0.301,)}]", None),
        ("{0.1, 0.2}", "{0.199, 0.101}", None),
        (
            "[[0.5], [P(x=0.5)]]",
            "[[0.5], [P(x=0.52)]]",
            Some("[1][0].x"),
        ),
        ("[nan]", "[0.0]", Some("[0]")),
    ] {
        assert_eq!(
            differs("python", Some(0.01), expected, got).as_deref(),
            path
        );
    }
    assert!(differs("python", Some(5.0), "1", "2").is_some());
}

#[test]
fn what_is_no_value_is_refused_with_the_cause() {
    for (text, cause) in [
        ("hello".to_owned(), "put it in quotes"),
        ("Hello world".to_owned(), "end should stand at `world`"),
        ("1/3".to_owned(), "at `/3`"),
        ("[1, 2".to_owned(), "ends where a comma"),
        ("'abc".to_owned(), "closing quote"),
        ("007".to_owned(), "no leading zero"),
        ("{1, 2: 3}".to_owned(), "the same form"),
        (String::new(), "ends where a value"),
        ("[".repeat(100_000), "more than 200 deep"),
        ("-".repeat(100_000), "more than 200 deep"),
        ("[[0; 9999]; 9999]".to_owned(), "larger than 4 MiB"),
        ("1".repeat(5 << 20), "larger than 4 MiB"),
    ] {
        let said = parse(&text).unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn fuzz_values() {
    let seeds = Vec::from_iter(
        PAIRS
            .split(['\n', '='])
            .filter_map(|it| Some(it.split_once(' ')?.1)),
    );
    fuzz_text(&seeds, |text| {
        if let Ok(value) = parse(text.trim_end_matches('!')) {
            let equality = Equality {
                dialect: dialect("cpp"),
                tolerance: Tolerance::default(),
            };
            equality.difference(&value, &value);
            render(&value, equality.dialect);
        }
    });
}
