//! Finding the libraries' jars: in the course, or where a system, Maven or Gradle keeps them.

use super::libraries::{self, Artifact, Library};
use crate::framework::setup::{Setup, not_installed};
use crate::framework::suite::Suite;
use crate::toolchain::ToolchainError;
use crate::{disk, os};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::{env, io};
use zip::ZipArchive;

/// Where a course may keep them without naming them in `classpath`.
const IN_COURSE: [&str; 3] = ["*.jar", "lib/**/*.jar", "libs/**/*.jar"];

pub struct JarFinder {
    in_course: Vec<PathBuf>,
    system_folders: Vec<PathBuf>,
    maven_home: PathBuf,
    gradle_home: PathBuf,
}

struct Jar {
    path: PathBuf,
    is_in_course: bool,
    /// Empty if its name has none.
    version: Vec<u32>,
}

impl Jar {
    fn at(path: PathBuf, is_in_course: bool) -> Self {
        let name = disk::file_name(&path);
        let mut pieces = name.trim_end_matches(".jar").split('-');
        let version = pieces.find(|piece| piece.starts_with(|c: char| c.is_ascii_digit()));
        let numbers = version.unwrap_or_default().split('.');
        Self {
            version: numbers.map_while(|number| number.parse().ok()).collect(),
            path,
            is_in_course,
        }
    }

    /// Jupiter 5.N goes with Platform 1.N. Since 6, the two have one version.
    fn release(&self) -> Option<[u32; 2]> {
        match self.version[..] {
            [1, minor, ..] => Some([5, minor]),
            [major, minor, ..] => Some([major, minor]),
            _ => None,
        }
    }
}

fn has_class(jar: &Path, class: &str) -> bool {
    let entry = class.replace('.', "/") + ".class";
    let archive = File::open(jar).map(io::BufReader::new).map(ZipArchive::new);
    matches!(archive, Ok(Ok(archive)) if archive.index_for_name(&entry).is_some())
}

impl JarFinder {
    pub fn new(setup: &Setup<'_>) -> io::Result<Self> {
        let patterns = setup.recipe.classpath.iter().map(String::as_str);
        let mut in_course = Vec::new();
        for pattern in patterns.chain(IN_COURSE) {
            in_course.extend(disk::matching_files(&setup.course_folders, pattern)?);
        }
        let home = disk::home().unwrap_or_default();
        Ok(Self {
            in_course,
            system_folders: os::JAR_FOLDERS.map(PathBuf::from).into(),
            maven_home: home.join(".m2"),
            gradle_home: env::var_os("GRADLE_USER_HOME")
                .map_or(home.join(".gradle"), PathBuf::from),
        })
    }

    /// The jars that the tests need, in the order of a class path.
    pub fn find(&self, suite: &Suite) -> Result<Vec<PathBuf>, ToolchainError> {
        let mut jars = Vec::new();
        for library in libraries::needed_by(suite) {
            for jar in self
                .jars_of(library, suite)
                .ok_or_else(|| missing(library))?
            {
                if !jars.contains(&jar) {
                    jars.push(jar);
                }
            }
        }
        Ok(jars)
    }

    /// The course's jars come first, then the newest that go together.
    fn jars_of(&self, library: &Library, suite: &Suite) -> Option<Vec<PathBuf>> {
        let artifacts = library.artifacts;
        let candidates = Vec::from_iter(artifacts.iter().map(|it| self.candidates(it)));
        let choose = |fits: &dyn Fn(&Jar) -> bool| {
            let mut chosen = Vec::new();
            for (artifact, jars) in artifacts.iter().zip(&candidates) {
                let jar = jars.iter().find(|jar| {
                    (!artifact.is_in_step || fits(jar))
                        && (jar.is_in_course || has_class(&jar.path, artifact.class))
                });
                if jar.is_none() && artifact.is_required(suite) {
                    return None;
                }
                chosen.extend(jar.map(|jar| jar.path.clone()));
            }
            Some(chosen)
        };
        let mut releases = candidates[0].iter().filter_map(Jar::release);
        choose(&|jar| jar.is_in_course)
            .or_else(|| releases.find_map(|it| choose(&|jar| jar.release() == Some(it))))
            // Some systems put no version in a jar's name.
            .or_else(|| choose(&|jar| !jar.is_in_course && jar.version.is_empty()))
    }

    /// The best first.
    fn candidates(&self, artifact: &Artifact) -> Vec<Jar> {
        let own = self
            .in_course
            .iter()
            .filter(|jar| has_class(jar, artifact.class));
        let names = artifact.names.iter();
        let installed = names.flat_map(|name| self.installed(artifact.group, name));
        let mut installed = Vec::from_iter(installed.map(|path| Jar::at(path, false)));
        installed.sort_by(|a, b| b.version.cmp(&a.version));
        own.map(|path| Jar::at(path.clone(), true))
            .chain(installed)
            .collect()
    }

    fn installed(&self, group: &str, name: &str) -> Vec<PathBuf> {
        let file = format!("{name}{{.jar,-[0-9]*.jar}}");
        let of_maven = self
            .maven_home
            .join("repository")
            .join(group.replace('.', "/"));
        let of_gradle = self
            .gradle_home
            .join("caches/modules-2/files-2.1")
            .join(group);
        [
            disk::matching_files(&self.system_folders, &file),
            disk::matching_files(&self.system_folders, &format!("*/{file}")),
            disk::matching_files(&[of_maven.join(name)], &format!("*/{file}")),
            disk::matching_files(&[of_gradle.join(name)], &format!("*/*/{file}")),
        ]
        .into_iter()
        .flat_map(Result::unwrap_or_default)
        .collect()
    }
}

fn missing(library: &Library) -> ToolchainError {
    let remedy = format!(
        "put {} in the course's lib/ folder, or install it with `apt install {}`",
        library.download, library.debian_package
    );
    not_installed(library.name, &remedy)
}

#[cfg(test)]
mod tests {
    use super::*;
    use zip::write::{SimpleFileOptions, ZipWriter};

    /// Makes the jars of a release of JUnit 5, but for one. `place` gives a jar's folder.
    fn install(root: &Path, minor: u32, but: &str, place: fn(&Artifact) -> String) {
        let suite = suite();
        let library = libraries::needed_by(&suite).next().unwrap();
        for artifact in library.artifacts.iter().filter(|it| it.names[0] != but) {
            let major = if artifact.group.ends_with("jupiter") {
                5
            } else {
                1
            };
            let mut jar = ZipWriter::new(io::Cursor::new(Vec::new()));
            let entry = artifact.class.replace('.', "/") + ".class";
            jar.start_file(entry, SimpleFileOptions::default()).unwrap();
            let name = format!("{}-{major}.{minor}.0.jar", artifact.names[0]);
            let path = root.join(place(artifact)).join(name);
            disk::write(&path, jar.finish().unwrap().get_ref()).unwrap();
        }
    }

    fn suite() -> Suite {
        let text = b"import org.junit.jupiter.api.Test;".to_vec();
        Suite {
            files: [("ATest.java".to_owned(), text)].into(),
            ..Suite::default()
        }
    }

    #[test]
    fn the_course_comes_first_and_then_the_newest_whole_release() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        let found = || {
            let finder = JarFinder {
                in_course: disk::matching_files(&[root.to_owned()], "lib/*.jar").unwrap(),
                system_folders: vec![root.join("system")],
                maven_home: root.join("maven"),
                gradle_home: root.join("gradle"),
            };
            let describe = |jar: &PathBuf| {
                let place = jar.strip_prefix(root).unwrap().iter().next().unwrap();
                format!(
                    "{} {}",
                    place.display(),
                    Jar::at(jar.clone(), false).version[1]
                )
            };
            match finder.find(&suite()) {
                // From Jupiter's API to the launcher.
                Ok(jars) => {
                    let mut places = Vec::from_iter(jars[..5].iter().map(describe));
                    places.dedup();
                    places.join(", ")
                }
                Err(error) => error.to_string(),
            }
        };
        const LAUNCHER: &str = "junit-platform-launcher";
        install(root, 11, LAUNCHER, |it| {
            format!(
                "maven/repository/{}/{}/x",
                it.group.replace('.', "/"),
                it.names[0]
            )
        });
        assert!(found().contains("apt install junit5"), "{}", found());
        install(root, 9, "", |_| "system".into());
        assert_eq!(found(), "system 9");
        install(root, 10, "", |it| {
            format!(
                "gradle/caches/modules-2/files-2.1/{}/{}/x/y",
                it.group, it.names[0]
            )
        });
        assert_eq!(found(), "gradle 10");
        install(root, 9, LAUNCHER, |_| "lib".into());
        assert_eq!(found(), "lib 9, system 9");
        install(root, 9, "", |_| "lib".into());
        assert_eq!(found(), "lib 9");
    }
}
