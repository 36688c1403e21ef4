//! Which unit tests a command of GitHub Classroom runs. It is read, and never run.

use crate::exchange::import::command;
use crate::exchange::import::draft::{Draft, name_key, slug};
use crate::exchange::import::source::{ancestors, base, file_stem, parent};
use crate::exchange::toml_text::{number, table};
use crate::model::Scoring;
use crate::names::Names;

const EVERY_TEST: &str = "*";
/// pytest's and Cargo's options whose value is the next word, and names no test.
const OPTIONS_WITH_VALUE: [&str; 10] = [
    "--tb",
    "--maxfail",
    "--timeout",
    "-p",
    "--pattern",
    "-c",
    "--rootdir",
    "--features",
    "--package",
    "--test-threads",
];

/// One of Classroom's tests, which runs unit tests.
pub struct Selection {
    pub label: String,
    pub patterns: Vec<String>,
    pub points: f64,
    pub scoring: Scoring,
}

/// Patterns for a group's `tests`. Nothing if the command runs no framework, or picks its tests in
/// a way that patterns cannot.
pub fn selection(run: &str, test_files: &[&str]) -> Option<Vec<String>> {
    let words = command::last_command(run)?;
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let (program, args) = words.split_first()?;
    let program = base(program).trim_end_matches(|c: char| c == '.' || c.is_ascii_digit());
    let patterns = match (program, args) {
        ("pytest" | "py.test", args) | ("python" | "py", ["-m", "pytest", args @ ..]) => {
            pytest(args, test_files)?
        }
        ("python" | "py", ["-m", "unittest", "discover", args @ ..]) => {
            let mut patterns = values(args, "-p")
                .into_iter()
                .chain(values(args, "--pattern"));
            let files = patterns.next().map(|pattern| file_stem(pattern).to_owned());
            match (files, pytest(args, test_files)?) {
                (None, in_folder) => in_folder,
                (Some(files), in_folder) => in_folder.is_empty().then(|| vec![files])?,
            }
        }
        ("python" | "py", ["-m", "unittest", args @ ..]) => pytest(args, test_files)?,
        ("python" | "py", [file, args @ ..]) if file.to_lowercase().contains("test") => {
            let module = file_stem(file);
            let inner = Vec::from_iter(operands(args).map(|name| format!("{module}.{name}")));
            if inner.is_empty() {
                vec![module.to_owned()]
            } else {
                inner
            }
        }
        ("mvn" | "mvnw", args) if args.contains(&"test") || args.contains(&"verify") => {
            let lists = values(args, "-Dtest").into_iter();
            lists
                .flat_map(|list| list.split(','))
                .flat_map(java)
                .collect()
        }
        ("gradle" | "gradlew", args) if args.iter().any(|arg| arg.ends_with("test")) => {
            values(args, "--tests").into_iter().flat_map(java).collect()
        }
        ("cargo", ["test", args @ ..]) => cargo(args)?,
        ("make", args) if args.iter().any(|arg| ["test", "check"].contains(arg)) => Vec::new(),
        ("ctest", args) => values(args, "-R").into_iter().map(containing).collect(),
        (name, args)
            if words[0].contains('/')
                && name.to_lowercase().contains("test")
                && !name.ends_with(".sh") =>
        {
            let filters = values(args, "--gtest_filter").into_iter();
            let names = filters
                .flat_map(|list| list.split(':'))
                .chain(operands(args));
            names.map(str::to_owned).collect()
        }
        _ => return None,
    };
    // Tags, exclusions and regular expressions.
    if patterns
        .iter()
        .any(|it| it.starts_with(['[', '!', '~', '^']) || it.contains(".*|") || it.starts_with('-'))
    {
        return None;
    }
    Some(if patterns.is_empty() {
        vec![EVERY_TEST.into()]
    } else {
        patterns
    })
}

fn containing(part: &str) -> String {
    format!("*{part}*")
}

/// Of `--option VALUE` and `--option=VALUE`.
fn values<'a>(args: &[&'a str], option: &str) -> Vec<&'a str> {
    let value = |(at, arg): (usize, &&'a str)| match arg.strip_prefix(option)? {
        "" => args.get(at + 1).copied(),
        rest => rest.strip_prefix('='),
    };
    args.iter().enumerate().filter_map(value).collect()
}

/// The words that are neither options nor their values.
fn operands<'a>(args: &[&'a str]) -> impl Iterator<Item = &'a str> {
    let takes_value =
        |word: &str| OPTIONS_WITH_VALUE.contains(&word) || ["-k", "--test"].contains(&word);
    let before = std::iter::once("").chain(args.iter().copied());
    let pairs = before.zip(args.iter().copied());
    pairs
        .filter(move |(before, word)| !word.starts_with('-') && !takes_value(before))
        .map(|(_, word)| word)
}

/// Empty for all the tests.
fn pytest(args: &[&str], test_files: &[&str]) -> Option<Vec<String>> {
    if args
        .iter()
        .any(|arg| *arg == "-m" || arg.starts_with("--ignore") || arg.starts_with("--deselect"))
    {
        return None;
    }
    let mut patterns = Vec::new();
    for word in operands(args) {
        let folder = word.trim_start_matches("./").trim_end_matches(['/', '.']);
        let is_inside = |path: &&&str| ancestors(parent(path)).any(|above| above == folder);
        let inside = Vec::from_iter(test_files.iter().filter(is_inside));
        match inside.len() {
            0 => patterns.push(python_name(word)),
            count if count == test_files.len() => {}
            _ => patterns.extend(inside.iter().map(|path| file_stem(path).to_owned())),
        }
    }
    let Some(expression) = values(args, "-k").pop() else {
        return Some(patterns);
    };
    let word = |word: &str| {
        let word = Some(word.trim()).filter(|word| !word.contains([' ', '(']))?;
        match patterns.as_slice() {
            [] => Some(containing(word)),
            [only] => Some(format!("{only}.{}", containing(word))),
            _ => None,
        }
    };
    expression.split(" or ").map(word).collect()
}

/// `tests/test_a.py::TestSum`, or `tests.test_a.TestSum`.
fn python_name(word: &str) -> String {
    let (path, inner) = word.split_once("::").unwrap_or((word, ""));
    let module = base(path).trim_end_matches(".py");
    let module = module
        .trim_start_matches("tests.")
        .trim_start_matches("test.");
    format!("{module}.{inner}")
        .trim_end_matches('.')
        .replace("::", ".")
}

/// `app.ListTest#adds+removes`, whose package is no part of a test's name.
fn java(name: &str) -> Vec<String> {
    let is_package = |part: &&str| part.starts_with(char::is_lowercase) || *part == "*";
    let (class, methods) = name.split_once('#').unwrap_or((name, ""));
    let own = Vec::from_iter(class.split('.').skip_while(is_package)).join(".");
    let class = match own.as_str() {
        "" => class.rsplit('.').next().unwrap_or(class),
        own => own.trim_end_matches(".java"),
    };
    let test = |method: &str| format!("{class}.{method}").trim_end_matches('.').to_owned();
    methods.split('+').map(test).collect()
}

fn cargo(args: &[&str]) -> Option<Vec<String>> {
    if args.contains(&"--skip") {
        return None;
    }
    let is_exact = args.contains(&"--exact");
    let name = |word: &str| {
        if is_exact {
            word.to_owned()
        } else {
            containing(word)
        }
    };
    let names = Vec::from_iter(operands(args).map(name));
    let files = values(args, "--test").into_iter().map(str::to_owned);
    Some(if names.is_empty() {
        files.collect()
    } else {
        names
    })
}

/// A group for each. A test belongs to one group only, so one that runs them all comes last.
pub fn add_groups(mut selections: Vec<Selection>, draft: &mut Draft) {
    selections.sort_by_key(|one| one.patterns == [EVERY_TEST]);
    let has_points = selections.iter().any(|one| one.points > 0.0);
    let mut names = Names::new(name_key);
    let mut merged: Vec<Selection> = Vec::new();
    for selection in selections {
        match merged
            .iter_mut()
            .find(|it| it.patterns == selection.patterns)
        {
            Some(same) => same.points += selection.points,
            None => merged.push(selection),
        }
    }
    if merged.len() > 1 && merged.iter().any(|one| one.patterns == [EVERY_TEST]) {
        draft.notes.push(
            "the test that runs all the unit tests keeps only those that no other runs".into(),
        );
    }
    let group = |one: Selection| {
        let name = names.claim(&slug(&one.label, "group"));
        let mut keys = table! { "name" => name, "tests" => one.patterns };
        if has_points {
            keys.insert("points".into(), number(one.points));
        }
        if one.scoring == Scoring::All {
            keys.insert("scoring".into(), "all".into());
        }
        keys
    };
    draft.keys.insert(
        "group".into(),
        Vec::from_iter(merged.into_iter().map(group)).into(),
    );
    draft.scores_only_groups = has_points;
}

#[cfg(test)]
mod tests {
    use super::selection;

    const FILES: [&str; 3] = [
        "tests/test_a.py",
        "tests/part2/test_b.py",
        "tests/part2/test_c.py",
    ];

    #[test]
    fn a_command_gives_the_tests_that_it_runs() {
        for (run, patterns) in [
            ("pytest", Some("*")),
            ("python3 -m pytest -q --tb short tests/", Some("*")),
            (
                "pytest tests/test_a.py::TestSum::test_zero test_b.py",
                Some("test_a.TestSum.test_zero test_b"),
            ),
            ("pytest -k 'zero or one'", Some("*zero* *one*")),
            ("pytest .", Some("*")),
            ("pytest ./tests/part2/", Some("test_b test_c")),
            ("pytest tests/test_a.py -k zero", Some("test_a.*zero*")),
            (
                "python -m unittest discover -s tests/part2",
                Some("test_b test_c"),
            ),
            (
                "python -m unittest discover -s tests -p 'test_b*.py'",
                Some("test_b*"),
            ),
            ("pytest -k 'not zero'", None),
            ("pytest -m slow", None),
            (
                "python -m unittest tests.test_a.TestSum",
                Some("test_a.TestSum"),
            ),
            (
                "python3 test_a.py TestSum.test_zero",
                Some("test_a.TestSum.test_zero"),
            ),
            (
                "mvn -q test -Dtest=app.ListTest#adds+removes,MapTest",
                Some("ListTest.adds ListTest.removes MapTest"),
            ),
            (
                "cd app && ./gradlew test --tests \"app.ListTest.add*\"",
                Some("ListTest.add*"),
            ),
            ("gradle test --tests '*.adds'", Some("adds")),
            ("cargo test --test list", Some("list")),
            ("cargo test adds -- --exact", Some("adds")),
            ("make test", Some("*")),
            (
                "make && ./build/tests --gtest_filter=List.*:Map.Adds",
                Some("List.* Map.Adds"),
            ),
            ("./test '[tag]'", None),
            ("./test.sh", None),
            ("python3 main.py", None),
            ("npm test", None),
        ] {
            let found = selection(run, &FILES).map(|all| all.join(" "));
            assert_eq!(found.as_deref(), patterns, "{run}");
        }
    }

    #[test]
    fn fuzz_selections() {
        let seeds = [
            "mvn test -Dtest=a.B#c+d,E",
            "pytest -k 'a or b' t/test_a.py::B",
            "cargo test --test a b",
        ];
        crate::fuzz::fuzz_text(&seeds, |run| {
            assert_ne!(selection(run, &FILES), Some(Vec::new()))
        });
    }
}
