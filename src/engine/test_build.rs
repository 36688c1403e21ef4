//! Building a submission with its tests. Those that do not compile against it are taken out.

use super::fault::Fault;
use crate::framework::blanking::{blank, part_at};
use crate::framework::{Part, PartKind, TestBuild, Tests};
use crate::language::diagnostic::{Cause, Diagnostic, Severity};
use crate::language::messages::missing_in_build;
use crate::language::paths::{folder, is_source};
use crate::language::{Sources, words};
use crate::model::{Evidence, Files, Judgement, Message, Recipe, Title, Usage, Verdict, msg};
use crate::text;
use crate::toolchain::{Build, Toolchain, Variant};
use regex::Regex;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

/// A compiler may tell of only some errors at a time, and a helper's users fail only after it.
const MOST_BUILDS: usize = 100;

/// What running the tests needs to know of their build.
pub struct BuiltTests {
    pub tests: Arc<Tests>,
    pub working_files: Files,
    taken_out: Vec<TakenOut>,
}

struct TakenOut {
    part: Part,
    failure: Judgement,
}

impl BuiltTests {
    /// Why a test is not in the program, if it is not.
    pub fn failure_of(&self, test: &str) -> Option<&Judgement> {
        let found = self.taken_out.iter().find(|it| it.part.holds(test))?;
        Some(&found.failure)
    }

    /// The cause of the first part that was taken out.
    pub fn first_failure(&self) -> Option<&Judgement> {
        self.taken_out.first().map(|it| &it.failure)
    }
}

pub struct TestedBuild {
    pub sources: Sources,
    pub build: Build,
    pub tests: BuiltTests,
}

pub fn build_with_tests(
    toolchain: &Toolchain,
    tests: &Arc<Tests>,
    recipe: Recipe,
    sources: Sources,
    variant: &Variant,
) -> Result<TestedBuild, Fault> {
    let framework = tests.framework;
    let mut plan = TestBuild {
        working_files: data_files(tests, &sources, &recipe),
        sources,
        recipe,
    };
    framework.lay_out(&tests.suite, &mut plan);
    let mut taken_out = Vec::new();
    let mut build = framework.build(toolchain, &plan, variant)?;
    for _ in 1..MOST_BUILDS {
        if build.program.is_some() || build.log.stopped.is_some() {
            break;
        }
        let mut errors = framework.errors(&build.log.output, &plan.sources, &plan.recipe);
        errors.retain(|error| error.severity == Severity::Error);
        if !framework.mend(&mut plan, &errors)
            && !take_out(tests, &mut plan, &errors, &mut taken_out)
        {
            // The student's own error says more than what it leads to in the tests.
            let own = errors
                .iter()
                .find(|it| it.line.is_some() && !it.in_foreign_file);
            build.log.first_error = own.cloned().or(build.log.first_error);
            break;
        }
        build = framework.build(toolchain, &plan, variant)?;
    }
    // People read the command, and need not know where the judge keeps the framework.
    for word in &mut build.compiler.command {
        for folder in &plan.recipe.readable {
            *word = word
                .replace(&format!("{folder}/"), "")
                .replace(folder, framework.name());
        }
    }
    Ok(TestedBuild {
        sources: plan.sources,
        build,
        tests: BuiltTests {
            tests: Arc::clone(tests),
            working_files: plan.working_files,
            taken_out,
        },
    })
}

/// The instructor's files that are not code, from the exercise's folder and from each test's.
fn data_files(tests: &Tests, sources: &Sources, recipe: &Recipe) -> Files {
    let provided = sources
        .files
        .iter()
        .filter(|it| sources.foreign.contains(it.0));
    let mut files = Files::new();
    for (path, bytes) in provided.chain(&tests.suite.files) {
        let folders = tests.suite.test_files.iter().map(|test| folder(test));
        let names = folders.chain([""]).filter_map(|it| path.strip_prefix(it));
        for name in names.filter(|_| !is_source(path, recipe)) {
            files
                .entry(name.to_owned())
                .or_insert_with(|| bytes.clone());
        }
    }
    files
}

/// Blanks the parts that hold these errors. False if one of them is in the student's own files,
/// or none is in a part.
fn take_out(
    tests: &Tests,
    plan: &mut TestBuild,
    errors: &[Diagnostic],
    taken_out: &mut Vec<TakenOut>,
) -> bool {
    let mut by_file: BTreeMap<&str, Vec<&Diagnostic>> = BTreeMap::new();
    for error in errors {
        match error.file.as_deref() {
            Some(file) if plan.sources.foreign.contains(file) => {
                by_file.entry(file).or_default().push(error)
            }
            Some(file) if plan.sources.files.contains_key(file) => return false,
            _ => {}
        }
    }
    let mut blanked = Vec::new();
    for (file, errors) in by_file {
        let text = plan.sources.text(file);
        let parts = tests.framework.parts(&tests.suite, file, &text);
        let holder = |error: &Diagnostic| part_at(&parts, &text, error.line?);
        let mut fallen: Vec<(Part, &Diagnostic)> = Vec::new();
        for &error in &errors {
            let range = holder(error).map(|part| &part.range);
            if fallen.iter().all(|(known, _)| Some(&known.range) != range) {
                // A test in a base class is one in each class that inherits it.
                let alike = parts.iter().filter(|part| {
                    // Unity names a test once more, in the list of those to run.
                    let is_same_test =
                        |it: &Part| it.kind == PartKind::Test && it.name == part.name;
                    Some(&part.range) == range
                        || part.kind == PartKind::Test && holder(error).is_some_and(is_same_test)
                });
                fallen.extend(alike.map(|part| (part.clone(), error)));
            }
        }
        let mut ranges = Vec::from_iter(fallen.iter().map(|(part, _)| part.range.clone()));
        // An error outside every part may only follow from one inside, so it is left for last.
        if fallen.is_empty() {
            let tests = parts.iter().filter(|part| part.kind == PartKind::Test);
            fallen.extend(tests.map(|test| (test.clone(), errors[0])));
            ranges.extend((!fallen.is_empty()).then_some(0..text.len()));
        }
        for (part, error) in fallen {
            let failure = earlier_cause(error, taken_out).unwrap_or_else(|| failure(error, plan));
            taken_out.push(TakenOut { part, failure });
        }
        blanked.extend((!ranges.is_empty()).then(|| (file, blank(&text, ranges))));
    }
    let has_changed = !blanked.is_empty();
    for (file, text) in blanked {
        plan.sources.add_foreign(file, text);
    }
    has_changed
}

/// Why the helper that an error misses was taken out.
fn earlier_cause(error: &Diagnostic, taken_out: &[TakenOut]) -> Option<Judgement> {
    let is_missed = |name: &str| match &error.symbol {
        Some(symbol) => symbol == name,
        None => words(&error.text).any(|word| word == name),
    };
    let mut helpers = taken_out.iter().filter(|it| it.part.kind != PartKind::Test);
    Some(helpers.find(|it| is_missed(&it.part.name))?.failure.clone())
}

fn failure(error: &Diagnostic, plan: &TestBuild) -> Judgement {
    let message = match (&error.symbol, error.cause) {
        (Some(name), Some(Cause::Undefined | Cause::Unknown)) => {
            lacks(name, nearest_name(name, &plan.sources).as_deref())
        }
        _ => msg!("test-unbuilt"),
    };
    let shown = Evidence::Text {
        title: Title::FirstError,
        text: error.text.clone(),
    };
    Judgement {
        // It knows what the test holds, as if it had run, and so is hidden with the test.
        usage: Some(Usage::default()),
        missing_library: missing_in_build(error, &plan.recipe).map(Box::new),
        ..Judgement::failed(Verdict::CompileError, message).showing([shown])
    }
}

/// The student's function or type whose name is nearly this one.
fn nearest_name(name: &str, sources: &Sources) -> Option<String> {
    // After a `.` or an arrow stands a call, which may well be to a library.
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\b(?:class|struct|interface|enum|record)\s+(\w+)|(?:^|[\s*&:])(\w+)\s*\(")
            .expect("the pattern is fixed")
    });
    let texts = Vec::from_iter(sources.own().map(|(_, text)| text));
    let found = texts.iter().flat_map(|text| NAMED.captures_iter(text));
    let names = found.filter_map(|it| Some(it.get(1).or(it.get(2))?.as_str()));
    text::nearest(name, names.filter(|other| *other != name)).map(str::to_owned)
}

pub fn lacks(name: &str, near: Option<&str>) -> Message {
    let name = text::snippet(name);
    match near.map(text::snippet) {
        Some(near) => msg!("test-needs-other", name = name, near = near),
        None => msg!("test-needs", name = name),
    }
}
