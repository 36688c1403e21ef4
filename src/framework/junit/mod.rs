//! JUnit 3, 4 and 5. JUnit itself runs the tests, driven by the Java sources in `runner/`.

mod classes;
mod jars;
mod layout;
mod libraries;
mod packages;
mod parts;
mod recipe;
mod resources;
mod source;

use super::interface::{Framework, Part, TestBuild};
use super::setup::Setup;
use super::suite::Suite;
use crate::language::paths::{base_name, stem};
use crate::model::Recipe;
use crate::toolchain::ToolchainError;
use classes::{is_java, is_marked_as_test};
use source::{Class, JavaFile};

/// What Maven, Gradle, IntelliJ and Eclipse make, with old copies of sources and resources at times.
const BUILT_FOLDERS: [&str; 9] = [
    "target/classes/",
    "target/test-classes/",
    "target/generated-",
    "build/classes/",
    "build/resources/",
    "out/production/",
    "out/test/",
    "bin/main/",
    "bin/test/",
];

pub struct Junit;

impl Framework for Junit {
    fn name(&self) -> &'static str {
        "junit"
    }

    fn languages(&self) -> &'static [&'static str] {
        &["java"]
    }

    /// An abstract class's tests run only through its heirs, so its file is a helper.
    fn recognises(&self, path: &str, text: &str) -> bool {
        if !is_java(path) {
            return false;
        }
        let file = JavaFile::read(text);
        let has_own_tests = |class: &Class| {
            class.members.iter().any(is_marked_as_test)
                || class.parents.iter().any(|it| it == "TestCase")
        };
        // An heir need not mention JUnit.
        let is_heir = |class: &Class| {
            let is_base = |name: &String| name.contains("Test") || name.contains("Contract");
            class.name.contains("Test") && class.parents.iter().any(is_base)
        };
        let concrete = file.classes.iter().filter(|it| !it.modifiers.is_abstract);
        concrete
            .flat_map(Class::with_inner)
            .any(|class| (text.contains("junit.") && has_own_tests(class)) || is_heir(class))
    }

    /// A solution may have tests inside it. `lay_out` drops such a file unless the tests need it.
    fn leaves_out(&self, path: &str, text: &str) -> bool {
        if BUILT_FOLDERS
            .iter()
            .any(|it| format!("/{path}").contains(&format!("/{it}")))
        {
            return true;
        }
        if !is_java(path) {
            return base_name(path) == "junit-platform.properties"
                || ["META-INF/", "src/test/resources/"]
                    .iter()
                    .any(|it| path.contains(it));
        }
        let file = JavaFile::read(text);
        let name = stem(path);
        let is_named_as_test = name.ends_with("Test") || name.ends_with("Tests");
        libraries::is_library_package(file.package_name())
            || (is_named_as_test && file.uses_junit())
    }

    fn packages(&self, suite: &Suite) -> Vec<&'static str> {
        libraries::needed_by(suite)
            .map(|it| it.debian_package)
            .collect()
    }

    fn recipe(&self, setup: &Setup<'_>) -> Result<Recipe, ToolchainError> {
        recipe::with_junit(setup)
    }

    fn lay_out(&self, suite: &Suite, build: &mut TestBuild) {
        layout::lay_out(suite, build);
    }

    fn parts(&self, suite: &Suite, path: &str, text: &str) -> Vec<Part> {
        parts::of(suite, path, text)
    }
}
