//! One build from a student's project and the instructor's tests, however each is laid out.

use super::classes::TestClasses;
use super::source::JavaFile;
use super::{packages, resources};
use crate::framework::blanking::blank;
use crate::framework::interface::TestBuild;
use crate::framework::suite::Suite;
use crate::language::paths::base_name;
use crate::language::{Edit, Sources, edited};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// A source in one of these yields to another of its class. They could also be a student's own.
const OUTPUT_FOLDERS: [&str; 4] = ["target", "build", "bin", "out"];

/// What `import PACKAGE.*` brings in, and a student's class of the same name would hide.
const HIDEABLE: [(&str, &str); 3] = [
    ("org.junit", "Test Assert Assume Before After Ignore"),
    (
        "org.junit.jupiter.api",
        "Test Assertions Assumptions BeforeEach AfterEach Disabled",
    ),
    ("junit.framework", "TestCase Assert"),
];

/// With the attributes that jh61b's has had.
const GRADED_TEST: &str = r#"
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
public @interface GradedTest {
    String name() default "Unnamed test";
    String number() default "";
    double max_score() default 1.0;
    String visibility() default "visible";
}
"#;

type JavaFiles = BTreeMap<String, JavaFile>;

pub fn lay_out(suite: &Suite, build: &mut TestBuild) {
    let classes = TestClasses::read(suite);
    let sources = &mut build.sources;
    let used = reached(
        classes.test_files(),
        classes.files.iter().map(|(path, file)| (*path, file)),
    );
    let tests: BTreeMap<&str, &JavaFile> = (classes.files.iter())
        .filter(|(path, _)| used.contains(**path) || suite.test_files.iter().any(|it| it == **path))
        .map(|(path, file)| (*path, file))
        .collect();
    let test_files: Vec<&JavaFile> = tests.values().copied().collect();

    let mut program = read_program(sources);
    for path in spare_files(sources, &program, &test_files) {
        sources.files.remove(&path);
        sources.foreign.remove(&path);
        sources.compiled.retain(|it| *it != path);
        program.remove(&path);
    }
    add_resources(sources, &program);
    if packages::match_tests(sources, &program, &test_files) {
        program = read_program(sources);
        add_resources(sources, &program);
    }

    for (path, file) in &tests {
        add_source(sources, path, prepared(file, suite, &program));
    }
    let places = Vec::from_iter(tests.iter().map(|(path, file)| (*path, *file)));
    for (name, bytes) in resources::on_class_path(&suite.files, &places) {
        sources.add_foreign(&name, bytes);
    }
    supply_graded_test(sources, &program, &test_files);
    let listed = classes.listed().into_iter();
    (build.recipe.run).extend(listed.map(|it| format!("{}={}", it.name, it.qualified)));
}

/// The student's files and the provided ones.
fn read_program(sources: &Sources) -> JavaFiles {
    let paths = sources.compiled.iter();
    paths
        .map(|path| (path.clone(), JavaFile::read(&sources.text(path))))
        .collect()
}

fn add_resources(sources: &mut Sources, program: &JavaFiles) {
    let places = Vec::from_iter(program.iter().map(|(path, file)| (path.as_str(), file)));
    for (name, bytes) in resources::on_class_path(&sources.files, &places) {
        sources.files.entry(name).or_insert(bytes);
    }
}

fn add_source(sources: &mut Sources, path: &str, text: String) {
    sources.compiled.retain(|known| known != path);
    sources.compiled.push(path.to_owned());
    sources.add_foreign(path, text);
}

/// The paths of those among `others` that the `users` name, or name through each other.
fn reached<'a>(
    users: impl Iterator<Item = &'a JavaFile>,
    others: impl Iterator<Item = (&'a str, &'a JavaFile)>,
) -> HashSet<&'a str> {
    let mut unread: Vec<&JavaFile> = users.collect();
    let (mut others, mut found) = (Vec::from_iter(others), HashSet::new());
    while let Some(user) = unread.pop() {
        let is_named =
            |file: &JavaFile| file.classes.iter().any(|it| user.words.contains(&it.name));
        for (path, file) in others.extract_if(.., |(_, file)| is_named(file)) {
            found.insert(path);
            unread.push(file);
        }
    }
    found
}

/// Copies of the instructor's classes, the student's own tests, and what a build tool has left.
fn spare_files(sources: &Sources, program: &JavaFiles, tests: &[&JavaFile]) -> Vec<String> {
    let is_aside = |path: &str, file: &JavaFile| {
        let root = file.source_root(path);
        root.contains("src/test/") || root.split('/').any(|it| OUTPUT_FOLDERS.contains(&it))
    };
    let all = || program.iter().map(|(path, file)| (path.as_str(), file));
    let of_tests: HashSet<String> = tests.iter().flat_map(|it| it.qualified_names()).collect();
    let in_place: HashSet<String> = all()
        .filter(|(path, file)| !is_aside(path, file))
        .flat_map(|(_, file)| file.qualified_names())
        .collect();
    let is_copy = |path: &str, file: &JavaFile| {
        let is_known = |name: String| {
            of_tests.contains(&name) || (is_aside(path, file) && in_place.contains(&name))
        };
        !file.classes.is_empty() && file.qualified_names().all(is_known)
    };
    let needed = reached(
        tests.iter().copied(),
        all().filter(|(path, file)| !is_copy(path, file)),
    );
    let is_spare = |path: &str, file: &JavaFile| {
        let is_own_test = (file.uses_junit() || file.source_root(path).contains("src/test/"))
            && !sources.foreign.contains(path);
        base_name(path) == "module-info.java"
            || is_copy(path, file)
            || (is_own_test && !needed.contains(path))
    };
    let spare = all().filter(|(path, file)| is_spare(path, file));
    spare.map(|(path, _)| path.to_owned()).collect()
}

/// A test file as it is compiled. Its lines keep their numbers.
fn prepared(file: &JavaFile, suite: &Suite, program: &JavaFiles) -> String {
    let classes = file.classes.iter().flat_map(|class| class.with_inner());
    let turning_off = (classes.flat_map(|class| class.annotations()))
        .filter(|it| suite.runs_disabled && matches!(&*it.name, "Disabled" | "Ignore"));
    let text = blank(&file.text, turning_off.map(|it| it.range.clone()));
    let is_declared = |name: &&str| {
        let mut declared = program.values().flat_map(|file| &file.classes);
        declared.any(|class| class.name == *name)
    };
    let mut edits = Vec::new();
    for (package, names) in HIDEABLE {
        let all = format!("{package}.*");
        let Some(import) = file.imports.iter().find(|it| it.name == all) else {
            continue;
        };
        let is_imported = |name: &&str| {
            file.imports
                .iter()
                .any(|it| it.name.ends_with(&format!(".{name}")))
        };
        let hidden = names
            .split(' ')
            .filter(is_declared)
            .filter(|it| !is_imported(it));
        edits.extend(
            hidden.map(|name| Edit::insert(import.range.end, format!(" import {package}.{name};"))),
        );
    }
    edited(&text, edits)
}

/// So that tests written for Gradescope need no copy of jh61b.
fn supply_graded_test(sources: &mut Sources, program: &JavaFiles, tests: &[&JavaFile]) {
    let imports = tests.iter().flat_map(|file| &file.imports);
    let packages: BTreeSet<&str> = imports
        .filter_map(|it| (it.name.strip_suffix(".GradedTest")).or(it.name.strip_suffix(".*")))
        .filter(|package| package.ends_with("jh61b.grader"))
        .collect();
    for package in packages {
        let name = format!("{package}.GradedTest");
        let all = tests.iter().copied().chain(program.values());
        if all.flat_map(JavaFile::qualified_names).all(|it| it != name) {
            let path = name.replace('.', "/") + ".java";
            add_source(sources, &path, format!("package {package};{GRADED_TEST}"));
        }
    }
}
