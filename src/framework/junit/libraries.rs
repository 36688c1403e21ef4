//! JUnit and the assertion libraries: the jars of each, and how tests show that they need it.

use crate::framework::suite::Suite;

pub struct Library {
    pub name: &'static str,
    /// Tests that hold one of these need it.
    marks: &'static [&'static str],
    pub debian_package: &'static str,
    /// What to put in `lib/`.
    pub download: &'static str,
    pub artifacts: &'static [Artifact],
    /// Our source that drives it.
    pub driver: Option<&'static str>,
}

/// One jar of a library.
pub struct Artifact {
    pub group: &'static str,
    /// What it is called in Maven and in systems' packages.
    pub names: &'static [&'static str],
    /// A class by which it is known, whatever the jar is called.
    pub class: &'static str,
    /// Whether its version must go with those of the library's other such jars.
    pub is_in_step: bool,
}

const fn apart(
    group: &'static str,
    names: &'static [&'static str],
    class: &'static str,
) -> Artifact {
    Artifact {
        group,
        names,
        class,
        is_in_step: false,
    }
}

const fn in_step(
    group: &'static str,
    names: &'static [&'static str],
    class: &'static str,
) -> Artifact {
    Artifact {
        group,
        names,
        class,
        is_in_step: true,
    }
}

const JUPITER: &str = "org.junit.jupiter";
const PLATFORM: &str = "org.junit.platform";
const HAMCREST_CORE: Artifact = apart(
    "org.hamcrest",
    &["hamcrest", "hamcrest-core"],
    "org.hamcrest.CoreMatchers",
);

#[rustfmt::skip]
const LIBRARIES: [Library; 4] = [
    Library {
        name: "JUnit 5",
        marks: &[JUPITER],
        debian_package: "junit5",
        download: "junit-platform-console-standalone's jar",
        artifacts: &[
            in_step(JUPITER, &["junit-jupiter-api"], "org.junit.jupiter.api.Test"),
            in_step(JUPITER, &["junit-jupiter-engine"], "org.junit.jupiter.engine.JupiterTestEngine"),
            in_step(PLATFORM, &["junit-platform-commons"], "org.junit.platform.commons.support.ReflectionSupport"),
            in_step(PLATFORM, &["junit-platform-engine"], "org.junit.platform.engine.TestEngine"),
            in_step(PLATFORM, &["junit-platform-launcher"], "org.junit.platform.launcher.core.LauncherConfig"),
            apart("org.opentest4j", &["opentest4j"], "org.opentest4j.AssertionFailedError"),
            in_step(JUPITER, &["junit-jupiter-params"], PARAMETERS),
        ],
        driver: Some("Junit5.java"),
    },
    // Before JUnit 4, so that a whole Hamcrest 2 hides a core of Hamcrest 1.
    Library {
        name: "Hamcrest",
        marks: &["org.hamcrest"],
        debian_package: "libhamcrest-java",
        download: "hamcrest's jar",
        artifacts: &[
            apart("org.hamcrest", &["hamcrest", "hamcrest-library", "hamcrest-all"], MATCHERS),
            HAMCREST_CORE,
        ],
        driver: None,
    },
    Library {
        name: "JUnit 4",
        marks: &[
            "org.junit.*", "org.junit.Test", "org.junit.Assert", "org.junit.Assume", "org.junit.runner",
            "org.junit.experimental", "junit.framework",
        ],
        debian_package: "junit4",
        download: "the jars of junit and hamcrest-core",
        artifacts: &[apart("junit", &["junit4", "junit"], "org.junit.rules.TestRule"), HAMCREST_CORE],
        driver: Some("Junit4.java"),
    },
    Library {
        name: "AssertJ",
        marks: &["org.assertj"],
        debian_package: "libassertj-core-java",
        download: "assertj-core's jar",
        artifacts: &[
            apart("org.assertj", &["assertj-core"], "org.assertj.core.api.Assertions"),
            apart("net.bytebuddy", &["byte-buddy"], BYTE_BUDDY),
        ],
        driver: None,
    },
];

const PARAMETERS: &str = "org.junit.jupiter.params.ParameterizedTest";
const MATCHERS: &str = "org.hamcrest.Matchers";
const BYTE_BUDDY: &str = "net.bytebuddy.ByteBuddy";

/// The jars that tests can do without, unless they hold this text.
const OPTIONAL: [(&str, &str); 3] = [
    (PARAMETERS, "jupiter.params"),
    (MATCHERS, "hamcrest.Matchers"),
    // Older releases of AssertJ have it inside.
    (BYTE_BUDDY, "net.bytebuddy"),
];

/// Whether this is a package of the JDK, of these libraries or of the runner, and so no student's.
pub fn is_library_package(package: &str) -> bool {
    let starts = "java. junit.framework. junit.runner. org.junit. org.opentest4j. org.hamcrest. \
        org.assertj. com.gradescope.jh61b. jh61b. giudice.junit.";
    let package = format!("{package}.");
    starts.split(' ').any(|start| package.starts_with(start))
}

fn mentions(suite: &Suite, mark: &str) -> bool {
    let mut sources = suite.files.keys().filter(|path| path.ends_with(".java"));
    sources.any(|path| suite.text(path).contains(mark))
}

/// In the order of a class path.
pub fn needed_by(suite: &Suite) -> impl Iterator<Item = &'static Library> {
    let all: &'static [Library] = &LIBRARIES;
    all.iter()
        .filter(|library| library.marks.iter().any(|mark| mentions(suite, mark)))
}

impl Artifact {
    pub fn is_required(&self, suite: &Suite) -> bool {
        let optional = OPTIONAL.iter().find(|(class, _)| *class == self.class);
        optional.is_none_or(|(_, mark)| mentions(suite, mark))
    }
}
