//! Reading a course.

mod assignment;
mod calls;
mod compare_keys;
mod data;
mod exercise;
mod keys;
mod layers;
mod load;
mod locate;
mod mistakes;
mod problem;
mod recipes;
mod resolve;
mod test_list;
mod toml_file;
mod unit_tests;
mod units;
mod unknown_name;
mod values;

pub use data::natural_key;
pub use exercise::{Case, Exercise, Input};
pub use keys::{CourseKeys, ExerciseKeys};
pub use load::is_valid_name;
pub use locate::nearest;
pub use problem::{CourseError, Problem};
pub use recipes::built_in as built_in_recipes;
pub use test_list::{ListedTest, TestList};
pub use unknown_name::{unknown, unknown_name};

use crate::disk;
use crate::disk::RealPath;
use crate::model::{Assignment, Localized, Rounding};
use keys::Layer;
use load::Inherited;
use mistakes::Mistakes;
use resolve::OracleCheck;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml_file::TomlFile;

#[derive(Debug)]
pub struct Course {
    pub root: PathBuf,
    /// The embedded course, which is never written to.
    pub bundled: bool,
    pub title: Option<Localized>,
    pub exercise_names: Vec<String>,
    pub scale: Option<f64>,
    pub rounding: Option<Rounding>,
    pub assignments: BTreeMap<String, Assignment>,
    inherited: Inherited,
    /// Held back, to be reported together with those of the exercises.
    problems: Vec<Problem>,
}

impl Course {
    /// The course at a folder, else the nearest one, else the bundled one.
    pub fn find(folder: Option<&Path>, check_oracle: OracleCheck) -> Result<Self, CourseError> {
        match folder.map(Path::to_owned).or_else(locate::nearest) {
            Some(root) => Self::open(&root, false, check_oracle),
            None => Self::open(&locate::bundled()?, true, check_oracle),
        }
    }

    fn open(folder: &Path, bundled: bool, check_oracle: OracleCheck) -> Result<Self, CourseError> {
        let root = folder.real_path().map_err(disk::at(folder))?;
        let path = root.join("cases/course.toml");
        let toml_file = if path.exists() {
            TomlFile::read(&path)?
        } else {
            TomlFile::default()
        };
        check_version(&toml_file)?;
        let exercise_names = locate::exercise_names(&root);
        if exercise_names.is_empty() {
            let folder = folder.display();
            return Err(CourseError::NotFound(format!(
                "{folder} is not a course: it has no cases/<exercise>/exercise.toml; `judge new NAME` starts one"
            )));
        }
        let mut problems = Vec::new();
        let mut keys: CourseKeys = toml_file.parse(&mut problems).unwrap_or_default();
        let defaults = Layer::from(&mut keys);
        let mut mistakes = Mistakes::default();
        let mut assignments = BTreeMap::new();
        for (name, keys) in keys.assignment {
            let assignment = assignment::resolve(&name, keys, &exercise_names, &mut mistakes);
            assignments.insert(name, assignment);
        }
        let scale = keys.scale.map(|scale| scale.0);
        let rounding = keys.rounding.map(|keys| Rounding {
            step: keys.step.0,
            mode: keys.mode,
        });
        for (key, value) in [
            ("scale", scale),
            ("rounding", rounding.map(|rule| rule.step)),
        ] {
            if value == Some(0.0) {
                mistakes.add(&[key], "this must be above 0");
            }
        }
        mistakes.locate(&[&toml_file], &mut problems);
        Ok(Self {
            root,
            bundled,
            title: keys.title,
            exercise_names,
            scale,
            rounding,
            assignments,
            inherited: Inherited {
                attempt: keys.attempt.unwrap_or_default(),
                locate: keys.locate.unwrap_or_default(),
                defaults,
                toml_file,
                check_oracle,
            },
            problems,
        })
    }

    /// The named exercises, or all if none is named. An error holds every mistake in them.
    pub fn exercises(&self, names: &[String]) -> Result<Vec<Arc<Exercise>>, CourseError> {
        let exercises = self.exercises_to_record(names)?;
        let tests = exercises.iter().filter_map(|it| it.unit_tests.as_ref());
        match Vec::from_iter(tests.flat_map(|tests| tests.mismatches.clone())) {
            problems if problems.is_empty() => Ok(exercises),
            problems => Err(CourseError::Broken(problems)),
        }
    }

    /// As `exercises`, but their keys may name tests that are not yet on the accepted list.
    pub fn exercises_to_record(&self, names: &[String]) -> Result<Vec<Arc<Exercise>>, CourseError> {
        let names = if names.is_empty() {
            &self.exercise_names
        } else {
            names
        };
        let (mut exercises, mut problems) = (Vec::new(), self.problems.clone());
        for (at, name) in names.iter().enumerate() {
            if !self.exercise_names.contains(name) {
                return Err(self.lacks("exercise", name, &self.exercise_names));
            }
            if !names[..at].contains(name) {
                let exercise = load::exercise(&self.root, &self.inherited, name, &mut problems)?;
                exercises.extend(exercise.map(Arc::new));
            }
        }
        if problems.is_empty() {
            return Ok(exercises);
        }
        problems.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        Err(CourseError::Broken(problems))
    }

    pub fn exercise(&self, name: &str) -> Result<Arc<Exercise>, CourseError> {
        Ok(self.exercises(&[name.to_owned()])?.remove(0))
    }

    pub fn assignment(&self, name: &str) -> Result<&Assignment, CourseError> {
        if !self.problems.is_empty() {
            return Err(CourseError::Broken(self.problems.clone()));
        }
        let known: Vec<String> = self.assignments.keys().cloned().collect();
        self.assignments
            .get(name)
            .ok_or_else(|| self.lacks("assignment", name, &known))
    }

    fn lacks(&self, kind: &str, name: &str, known: &[String]) -> CourseError {
        CourseError::UnknownName {
            folder: (!self.bundled).then(|| self.root.clone()),
            name: unknown_name(kind, name, known),
        }
    }
}

/// Comes before all else, since a newer course may have keys that would be called mistakes here.
fn check_version(toml_file: &TomlFile) -> Result<(), CourseError> {
    let tree = toml_file.tree();
    let Some(value) = tree.get("requires") else {
        return Ok(());
    };
    let parts = |version: &str| {
        version
            .split('.')
            .map(|part| part.parse().ok())
            .collect::<Option<Vec<u32>>>()
    };
    let ours = env!("CARGO_PKG_VERSION");
    let wanted = value.get_ref().as_str().unwrap_or_default();
    let message = match parts(wanted) {
        None => "`requires` must be a version in quotes, such as \"0.1\"".to_owned(),
        newer if newer > parts(ours) => format!(
            "this course needs judge {wanted} or later, and this is {ours}; update the judge"
        ),
        Some(_) => return Ok(()),
    };
    Err(CourseError::Broken(vec![
        toml_file.problem_at(Some(value.span()), &message),
    ]))
}
