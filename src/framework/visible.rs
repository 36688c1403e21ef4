//! An exercise's tests without the hidden ones: what students get, and what their feedback comes from.

use super::blanking::{blank, with_comments};
use super::interface::{Part, PartKind, Tests};
use super::suite::Suite;
use crate::course::{Exercise, TestList};
use crate::language::paths::{base_name, folder, stem};
use crate::language::{Edit, edited, words};
use crate::model::{Files, is_within, without_parameters};
use crate::text;
use std::io;
use std::ops::Range;

/// A file whose path has one of these needs no other sign of being for hidden cases.
pub const TELLING_WORDS: [&str; 3] = ["hidden", "secret", "private"];

/// Why something of a hidden test is still there.
#[derive(Debug, thiserror::Error)]
pub enum Inseparable {
    #[error(
        "`{}` in {path} is the source of both visible and hidden tests; hide all of them or none, or write two tests",
        text::escape(.test)
    )]
    SharesSource { test: String, path: String },
    #[error(
        "the hidden test `{}` cannot be cut out of the files that students need; move the hidden tests to a file of their own",
        text::escape(.test)
    )]
    NotFound { test: String },
}

pub struct VisibleTests<'a> {
    suite: &'a Suite,
    kept: Vec<SplitFile<'a>>,
    pub inseparable: Option<Inseparable>,
}

struct Names {
    visible: Vec<String>,
    hidden: Vec<String>,
    /// Nothing says whether these would be hidden.
    skipped: Vec<String>,
}

struct SplitFile<'a> {
    path: &'a str,
    text: String,
    is_test_file: bool,
    parts: Vec<Part>,
    cuts: Vec<Range<usize>>,
}

impl<'a> VisibleTests<'a> {
    pub fn of(exercise: &Exercise, tests: &'a Tests) -> io::Result<Self> {
        let (suite, names) = (&tests.suite, Names::of(exercise)?);
        let (mut kept, mut spare, mut withheld) = (Vec::new(), Vec::new(), Vec::new());
        let mut inseparable = None;
        for path in suite.files.keys() {
            let mut file = SplitFile::read(tests, path);
            inseparable = inseparable.or(file.cut_tests(&names).err());
            if file.has_any(&names.visible) {
                kept.push(file);
            } else if file.cuts.is_empty() && file.has_any(&names.hidden) {
                withheld.push(file);
            } else {
                spare.push(file);
            }
        }
        // A visible test that was found nowhere may be in any file.
        let is_lost = |test: &String| !kept.iter().any(|file| file.has(test));
        if names.visible.iter().any(is_lost) {
            let may_hold_it = |file: &mut SplitFile<'_>| file.is_test_file && file.cuts.is_empty();
            kept.extend(spare.extract_if(.., may_hold_it));
        }
        let folders = Vec::from_iter(kept.iter().map(|file| folder(file.path)));
        kept.extend(spare.extract_if(.., |file| {
            let serves_them = folders.iter().any(|it| it.starts_with(folder(file.path)));
            serves_them && tests.framework.prepares_tests(file.path)
        }));
        let of_hidden_files = withheld.iter().chain(&spare).filter(|it| it.is_test_file);
        let mut removed = String::from_iter(of_hidden_files.map(|file| &*file.text));
        removed.extend(kept.iter().chain(&spare).map(SplitFile::removed));
        while let Some((at, range)) = unused_helper(&kept, &spare, &removed) {
            removed += &format!("\n{}", &kept[at].text[range.clone()]);
            kept[at].cut(range);
        }
        add_needed(&mut kept, &mut spare, &removed, suite);
        withheld.append(&mut spare);
        let rest = String::from_iter(kept.iter().map(|file| file.rest() + "\n"));
        let is_left = |test: &&String| {
            let is_cut = |file: &SplitFile<'_>| file.parts.iter().any(|part| holds(part, test));
            let is_gone = kept.iter().chain(&withheld).any(is_cut)
                || (withheld.iter().any(|it| it.has(test)) && !kept.iter().any(|it| it.has(test)));
            // A name such as `size` may well mean something else.
            let name = last_word(test);
            let is_own =
                name.starts_with("test") && !names.visible.iter().any(|it| last_word(it) == name);
            !is_gone || (is_own && mentions(&rest, name))
        };
        let left = names.hidden.iter().find(is_left).cloned();
        Ok(Self {
            suite,
            kept,
            inseparable: inseparable.or(left.map(|test| Inseparable::NotFound { test })),
        })
    }

    /// As they are handed out.
    pub fn files(&self) -> Files {
        self.files_as(SplitFile::rest)
    }

    /// With every line in its place.
    pub fn suite(&self) -> Suite {
        let mut suite = Suite {
            files: self.files_as(|file| blank(&file.text, file.cuts.clone())),
            test_files: self.suite.test_files.clone(),
            runs_disabled: self.suite.runs_disabled,
        };
        suite.test_files.retain(|it| suite.files.contains_key(it));
        suite
    }

    fn files_as(&self, cut: impl Fn(&SplitFile<'a>) -> String) -> Files {
        let bytes = |file: &SplitFile<'a>| match file.cuts.is_empty() {
            true => self.suite.files[file.path].clone(),
            false => cut(file).into_bytes(),
        };
        let kept = self.kept.iter();
        kept.map(|file| (file.path.to_owned(), bytes(file)))
            .collect()
    }
}

impl Names {
    fn of(exercise: &Exercise) -> io::Result<Self> {
        let those = |is_hidden| {
            let tests = exercise.cases.iter().filter(|case| case.is_test());
            let tests = tests.filter(|case| case.settings.hidden == is_hidden);
            tests.map(|case| case.name.clone()).collect()
        };
        let listed = TestList::read(&exercise.folder)?.unwrap_or_default().0;
        let skipped = listed.into_iter().filter(|test| test.skipped);
        Ok(Self {
            visible: those(false),
            hidden: those(true),
            skipped: skipped.map(|test| test.name).collect(),
        })
    }
}

impl<'a> SplitFile<'a> {
    fn read(tests: &Tests, path: &'a str) -> Self {
        let text = tests.suite.text(path).into_owned();
        Self {
            path,
            is_test_file: tests.suite.test_files.iter().any(|it| it == path),
            parts: tests.framework.parts(&tests.suite, path, &text),
            text,
            cuts: Vec::new(),
        }
    }

    fn has(&self, test: &str) -> bool {
        let is_named_after_it = || words(without_parameters(test)).any(|it| it == stem(self.path));
        // Of a framework that the judge cannot read, only the name shows where a test is.
        let names_it = || self.parts.is_empty() && mentions(&self.text, last_word(test));
        self.parts.iter().any(|part| holds(part, test))
            || (self.is_test_file && (is_named_after_it() || names_it()))
    }

    fn has_any(&self, tests: &[String]) -> bool {
        tests.iter().any(|test| self.has(test))
    }

    fn is_cut(&self, range: &Range<usize>) -> bool {
        self.cuts.iter().any(|cut| encloses(cut, range))
    }

    fn cut(&mut self, range: Range<usize>) {
        let mut whole = with_comments(&self.text, range);
        let overlaps = |cut: &mut Range<usize>| cut.start < whole.end && whole.start < cut.end;
        for cut in Vec::from_iter(self.cuts.extract_if(.., overlaps)) {
            whole = whole.start.min(cut.start)..whole.end.max(cut.end);
        }
        self.cuts.push(whole);
    }

    fn rest(&self) -> String {
        let edits = self.cuts.iter().map(|cut| Edit::new(cut.clone(), ""));
        edited(&self.text, edits.collect())
    }

    fn removed(&self) -> String {
        String::from_iter(
            self.cuts
                .iter()
                .flat_map(|cut| ["\n", &self.text[cut.clone()]]),
        )
    }

    /// The hidden tests, and the classes that hold no other. It cuts what it can even if it fails.
    fn cut_tests(&mut self, names: &Names) -> Result<(), Inseparable> {
        let (parts, mut result) = (self.parts.clone(), Ok(()));
        let holds_any = |part: &Part, tests: &[String]| tests.iter().any(|it| holds(part, it));
        let shown = Vec::from_iter(parts.iter().filter(|it| holds_any(it, &names.visible)));
        for part in &parts {
            let is_hidden = holds_any(part, &names.hidden);
            let is_shown = shown.iter().any(|other| other.range == part.range);
            if is_hidden && is_shown {
                let (test, path) = (part.name.clone(), self.path.to_owned());
                result = Err(Inseparable::SharesSource { test, path });
            } else if !is_shown && (is_hidden || holds_any(part, &names.skipped)) {
                self.cut(part.range.clone());
            }
        }
        let classes = || parts.iter().filter(|it| it.kind == PartKind::Fixture);
        for class in classes() {
            let tests = parts.iter().filter(|it| it.kind == PartKind::Test);
            let inner = Vec::from_iter(tests.filter(|it| encloses(&class.range, &it.range)));
            // A visible test may be one that the class inherits.
            let mut heirs = classes().filter(|it| it.range == class.range);
            let is_run = heirs.any(|heir| names.visible.iter().any(|it| is_within(it, &heir.name)));
            if !is_run && !inner.is_empty() && inner.iter().all(|it| self.is_cut(&it.range)) {
                self.cut(class.range.clone());
            }
        }
        result
    }
}

/// A helper that only what was removed uses: its file's position among the kept, and its range.
fn unused_helper(
    kept: &[SplitFile<'_>],
    spare: &[SplitFile<'_>],
    removed: &str,
) -> Option<(usize, Range<usize>)> {
    let users = kept
        .iter()
        .chain(spare.iter().filter(|it| !it.is_test_file));
    let rests = Vec::from_iter(users.map(|file| blank(&file.text, file.cuts.clone())));
    kept.iter().enumerate().find_map(|(at, file)| {
        let is_unused = |helper: &&Part| {
            let (name, range, own) = (&helper.name, &helper.range, &rests[at]);
            // Another test file's `EXPECTED` is its own, unless it imports this file.
            let uses_it = |(other, rest): (usize, &String)| {
                let can_see_it = !file.is_test_file || mentions(rest, stem(file.path));
                other != at && can_see_it && mentions(rest, name)
            };
            helper.kind == PartKind::Helper
                && words(name).eq([name.as_str()])
                && !file.is_cut(range)
                && mentions(removed, name)
                && !mentions(&own[..range.start], name)
                && !mentions(&own[range.end..], name)
                && !rests.iter().enumerate().any(uses_it)
                && !file
                    .parts
                    .iter()
                    .any(|it| it.kind == PartKind::Test && encloses(range, &it.range))
        };
        Some((at, file.parts.iter().find(is_unused)?.range.clone()))
    })
}

/// Keeps the spare files that nothing marks as hidden, and those that kept ones name.
fn add_needed<'a>(
    kept: &mut Vec<SplitFile<'a>>,
    spare: &mut Vec<SplitFile<'a>>,
    removed: &str,
    suite: &Suite,
) {
    let names =
        |text: &str, path: &str| mentions(text, stem(path)) || mentions(text, base_name(path));
    let folders = Vec::from_iter(kept.iter().map(|file| folder(file.path)));
    let is_plain = |file: &mut SplitFile<'_>| {
        let (path, lower) = (file.path, file.path.to_lowercase());
        let is_beside = |test: &String| path.starts_with(folder(test));
        let is_beside_hidden_only = !folder(path).is_empty()
            && suite.test_files.iter().any(is_beside)
            && !folders.iter().any(|it| path.starts_with(it));
        !(file.is_test_file
            || names(removed, path)
            || TELLING_WORDS.iter().any(|word| lower.contains(word))
            || is_beside_hidden_only)
    };
    kept.extend(spare.extract_if(.., is_plain));
    let mut read = 0;
    while let Some(text) = kept.get(read).map(SplitFile::rest) {
        kept.extend(spare.extract_if(.., |file| names(&text, file.path)));
        read += 1;
    }
}

fn holds(part: &Part, test: &str) -> bool {
    part.kind == PartKind::Test && part.holds(test)
}

fn encloses(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// The function's own name, in a test's.
fn last_word(test: &str) -> &str {
    let plain = without_parameters(test);
    plain.rsplit(['.', ':', '/']).next().unwrap_or(plain)
}

fn mentions(text: &str, name: &str) -> bool {
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    text.match_indices(name).any(|(at, _)| {
        !text[..at].ends_with(is_letter) && !text[at + name.len()..].starts_with(is_letter)
    })
}
