//! Reading one exercise's folder.

use super::calls;
use super::data::{self, DataCase};
use super::exercise::{Case, Exercise, Group, UnitTests};
use super::keys::{CaseKeys, ExerciseKeys, GroupKeys, Layer};
use super::mistakes::Mistakes;
use super::problem::Problem;
use super::resolve::{OracleCheck, Resolver};
use super::toml_file::TomlFile;
use super::unit_tests::{self, DeclaredTests};
use super::unknown_name::unknown;
use crate::model::{
    Attempt, CallSettings, Compare, Comparison, Content, Disclosure, RubricItem, Settings,
};
use crate::score;
use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;
use std::sync::Arc;

const LONGEST_NAME: usize = 120;

pub fn is_valid_name(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
}

/// The names given to one kind of thing, which must differ even where case is ignored.
struct UniqueNames {
    kind: &'static str,
    taken: HashSet<String>,
}

impl UniqueNames {
    fn of(kind: &'static str) -> Self {
        let taken = HashSet::new();
        Self { kind, taken }
    }

    fn claim(&mut self, name: Option<&str>, mistakes: &mut Mistakes) -> String {
        let kind = self.kind;
        match name {
            None => mistakes.add(&["name"], format!("this {kind} needs a `name`")),
            Some(name) if !is_valid_name(name) => mistakes.add(&["name"], format!("`{name}` cannot name a {kind}: use up to {LONGEST_NAME} letters, digits, `.`, `_` and `-`, and start with a letter or digit")),
            Some(name) if !self.taken.insert(name.to_lowercase()) => mistakes.add(&["name"], format!("another {kind} is already named `{name}` (case is ignored); rename one")),
            Some(_) => {}
        }
        name.unwrap_or_default().to_owned()
    }
}

/// What every exercise takes from its course.
#[derive(Debug)]
pub struct Inherited {
    pub attempt: Attempt,
    pub locate: Disclosure,
    pub defaults: Layer,
    pub toml_file: TomlFile,
    pub check_oracle: OracleCheck,
}

/// Gives no exercise if it adds a problem.
pub fn exercise(
    root: &Path,
    course: &Inherited,
    name: &str,
    problems: &mut Vec<Problem>,
) -> io::Result<Option<Exercise>> {
    let folder = root.join("cases").join(name);
    let toml_file = TomlFile::read(&folder.join("exercise.toml"))?;
    let before = problems.len();
    let Some(mut keys) = toml_file.parse::<ExerciseKeys>(problems) else {
        return Ok(None);
    };
    let layer = Layer::from(&mut keys).over(&course.defaults);
    // The top level may leave to its cases what a whole setting needs, so it is not faulted alone.
    let settings = Resolver::new(root, &folder, course.check_oracle).settings(layer.clone());
    let mut resolver = Resolver::new(root, &folder, course.check_oracle);
    check_own_keys(&keys, &mut resolver);
    let data = data::cases(&folder, &keys.group, &mut resolver)?;
    let mut tests = DeclaredTests::read(&folder, &keys, &mut resolver)?;
    let mut loader = CaseLoader::new(layer, &mut keys.group, &mut resolver);
    let cases = loader.load(keys.case, data, tests.as_mut());
    let groups = loader.groups;
    let unit_tests = tests.map(|tests| {
        let mut mismatches = Vec::new();
        tests.mismatches.locate(&[&toml_file], &mut mismatches);
        UnitTests {
            is_listed: tests.is_listed,
            mismatches,
        }
    });
    if cases.is_empty() && problems.len() == before {
        resolver.mistakes.within(&[]);
        resolver.mistakes.add(
            &[],
            "this exercise has no cases; add a [[case]], or NAME.in and NAME.out under data/",
        );
    }
    resolver
        .mistakes
        .locate(&[&toml_file, &course.toml_file], problems);
    let rubric = keys.rubric.into_iter().map(|item| RubricItem {
        name: item.name,
        points: item.points.0,
        description: item.description,
    });
    Ok((problems.len() == before).then(|| Exercise {
        name: name.to_owned(),
        title: keys.title,
        reference_folder: root.join("reference").join(name),
        folder,
        submitted_as: keys.submitted_as,
        attempt: keys.attempt.unwrap_or(course.attempt),
        locate: keys.locate.unwrap_or(course.locate),
        generator: keys.generator,
        readings: keys.reading,
        rubric: rubric.collect(),
        settings: Arc::new(settings),
        groups,
        cases,
        unit_tests,
    }))
}

fn check_own_keys(keys: &ExerciseKeys, resolver: &mut Resolver<'_>) {
    if let Some(generator) = &keys.generator {
        resolver.path(&["generator", "program"], &generator.program);
        if let Some(file) = &generator.file {
            resolver.inner_path("generator", file);
        }
    }
    let mistakes = &mut resolver.mistakes;
    for error in keys
        .submitted_as
        .iter()
        .filter_map(|pattern| globset::Glob::new(pattern).err())
    {
        mistakes.add(&["submitted_as"], error.to_string());
    }
    let readings: Vec<&String> = keys.reading.iter().map(|reading| &reading.name).collect();
    let items: Vec<&String> = keys.rubric.iter().map(|item| &item.name).collect();
    for (array, kind, given) in [
        ("reading", "reading", readings),
        ("rubric", "rubric item", items),
    ] {
        let mut names = UniqueNames::of(kind);
        for (at, name) in given.into_iter().enumerate() {
            mistakes.within(&[(array, Some(at))]);
            names.claim(Some(name), mistakes);
        }
    }
}

struct CaseLoader<'a, 'b> {
    resolver: &'a mut Resolver<'b>,
    groups: Vec<Group>,
    group_points: Vec<Option<f64>>,
    layers: HashMap<Option<usize>, Layer>,
    /// The settings of cases that add none of their own, by group.
    inherited: HashMap<Option<usize>, Arc<Settings>>,
    names: UniqueNames,
    /// A case named a group that is not there, and may have meant an empty one.
    has_stray_case: bool,
}

impl<'a, 'b> CaseLoader<'a, 'b> {
    fn new(top: Layer, keys: &mut [GroupKeys], resolver: &'a mut Resolver<'b>) -> Self {
        let mut names = UniqueNames::of("group");
        let (mut groups, mut layers) = (Vec::new(), HashMap::new());
        for (at, group) in keys.iter_mut().enumerate() {
            resolver.mistakes.within(&[("group", Some(at))]);
            groups.push(Group {
                name: names.claim(group.name.as_deref(), &mut resolver.mistakes),
                scoring: group.scoring.unwrap_or_default(),
                scores_out_of: group.scores_out_of.map(|most| most.0),
            });
            if group.scores_out_of.is_some_and(|most| most.0 == 0.0) {
                resolver
                    .mistakes
                    .add(&["scores_out_of"], "`scores_out_of` must be above 0");
            }
            layers.insert(Some(at), Layer::from(group).over(&top));
        }
        layers.insert(None, top);
        Self {
            resolver,
            groups,
            group_points: keys
                .iter()
                .map(|group| group.points.map(|points| points.0))
                .collect(),
            layers,
            inherited: HashMap::new(),
            names: UniqueNames::of("case"),
            has_stray_case: false,
        }
    }

    /// Unit tests come first, then the declared cases, then those under `data/` that no declared one adds to.
    fn load(
        &mut self,
        declared: impl IntoIterator<Item = Box<CaseKeys>>,
        data: Vec<DataCase>,
        mut tests: Option<&mut DeclaredTests>,
    ) -> Vec<Case> {
        let places: HashMap<String, usize> = data
            .iter()
            .enumerate()
            .map(|(at, case)| (case.name.clone(), at))
            .collect();
        let mut data: Vec<Option<DataCase>> = data.into_iter().map(Some).collect();
        let mut cases = Vec::new();
        for (at, keys) in declared.into_iter().enumerate() {
            let place = keys.name.as_ref().and_then(|name| places.get(name));
            if let Some(tests) = tests.as_deref_mut().filter(|_| place.is_none())
                && let Some(members) = tests.added_to_by(at, &keys)
            {
                self.add_to_tests(at, *keys, &members, tests);
                continue;
            }
            cases.push(self.case(Some(at), *keys, place.and_then(|&place| data[place].take())));
        }
        for found in data.into_iter().flatten() {
            let keys = CaseKeys {
                name: Some(found.name.clone()),
                ..CaseKeys::default()
            };
            cases.push(self.case(None, keys, Some(found)));
        }
        if let Some(tests) = tests {
            self.has_stray_case |= tests.has_mismatch;
            cases.splice(..0, self.tests(tests));
        }
        calls::share_builds(&mut cases);
        self.share_points(&mut cases);
        cases
    }

    fn add_to_tests(
        &mut self,
        at: usize,
        mut keys: CaseKeys,
        members: &[usize],
        tests: &mut DeclaredTests,
    ) {
        self.resolver.mistakes.within(&[("case", Some(at))]);
        let group = keys.group.as_ref().and_then(|name| self.group_named(name));
        let layer = Layer::from(&mut keys);
        for &member in members {
            let test = &mut tests.tests[member];
            test.entry = Some(at);
            test.group = group.or(test.group);
            test.points = keys.points.map(|points| points.0).or(test.points);
            test.layer = layer.clone().over(&test.layer);
        }
    }

    /// What a test's source says holds where no level of the course says otherwise.
    fn tests(&mut self, tests: &mut DeclaredTests) -> Vec<Case> {
        // Tests that agree share one copy. The first is kept, so that its address stays its own.
        let mut shared: HashMap<(*const Settings, bool), [Arc<Settings>; 2]> = HashMap::new();
        let mut cases = Vec::new();
        for test in tests.tests.drain(..) {
            let (listed, group) = (test.listed, test.group);
            let tables = [("case", test.entry), ("group", group)];
            self.resolver.mistakes.within(&tables);
            let hidden = test.layer.hidden.or(self.layers[&group].hidden);
            let hidden = hidden.unwrap_or(listed.hidden);
            let usual = self.settings(group, test.layer);
            let [_, own] = shared
                .entry((Arc::as_ptr(&usual), hidden))
                .or_insert_with(|| {
                    let own = unit_tests::for_tests(&usual, &tests.settings);
                    [usual, Arc::new(Settings { hidden, ..own })]
                });
            cases.push(Case {
                name: listed.name,
                group,
                points: test.points.or(listed.points).unwrap_or(1.0),
                stdin: Content::Text("".into()),
                stdout: Vec::new(),
                settings: Arc::clone(own),
            });
        }
        cases
    }

    fn case(&mut self, at: Option<usize>, mut keys: CaseKeys, data: Option<DataCase>) -> Case {
        self.resolver.mistakes.within(&[("case", at)]);
        let name = self
            .names
            .claim(keys.name.as_deref(), &mut self.resolver.mistakes);
        let group = match &keys.group {
            Some(name) => self.group_named(name),
            None => data.as_ref().and_then(|data| data.group),
        };
        self.resolver
            .mistakes
            .within(&[("case", at), ("group", group)]);
        let settings = match calls::take(&mut keys, &mut self.resolver.mistakes) {
            Some(call) => self.call_settings(group, Layer::from(&mut keys), call),
            None => self.settings(group, Layer::from(&mut keys)),
        };
        let (data_stdin, data_stdout) = data.map(|data| (data.stdin, data.stdout)).unzip();
        let stdin = self
            .content("stdin", keys.stdin, keys.stdin_file)
            .or(data_stdin);
        let stdout = self
            .content("stdout", keys.stdout, keys.stdout_file)
            .or(data_stdout.flatten());
        if stdout.is_none() && !keys.also_stdout.is_empty() {
            self.resolver
                .mistakes
                .add(&["also_stdout"], "`also_stdout` needs a `stdout` beside it");
        }
        let others = keys
            .also_stdout
            .into_iter()
            .map(|text| Content::Text(text.into()));
        let case = Case {
            name,
            group,
            points: keys.points.map_or(1.0, |points| points.0),
            stdin: stdin.unwrap_or(Content::Text("".into())),
            stdout: stdout.into_iter().chain(others).collect(),
            settings,
        };
        self.check_expectation(&case);
        case
    }

    fn group_named(&mut self, name: &str) -> Option<usize> {
        let found = self.groups.iter().position(|group| group.name == name);
        if found.is_none() {
            self.has_stray_case = true;
            let known: Vec<&String> = self.groups.iter().map(|group| &group.name).collect();
            self.resolver
                .mistakes
                .add(&["group"], unknown("[[group]]", name, &known));
        }
        found
    }

    fn settings(&mut self, group: Option<usize>, own: Layer) -> Arc<Settings> {
        let inherits = own == Layer::default();
        let resolve = || Arc::new(self.resolver.settings(own.over(&self.layers[&group])));
        if inherits {
            Arc::clone(self.inherited.entry(group).or_insert_with(resolve))
        } else {
            resolve()
        }
    }

    fn call_settings(
        &mut self,
        group: Option<usize>,
        own: Layer,
        call: CallSettings,
    ) -> Arc<Settings> {
        let mut settings = self
            .resolver
            .settings(calls::layer(own.over(&self.layers[&group])));
        calls::check_syntax(&call.call, &settings.build, &mut self.resolver.mistakes);
        settings.call = Some(call);
        Arc::new(settings)
    }

    fn content(
        &mut self,
        key: &str,
        text: Option<String>,
        file: Option<String>,
    ) -> Option<Content> {
        let file_key = format!("{key}_file");
        if text.is_some() && file.is_some() {
            self.resolver.mistakes.add(
                &[&file_key],
                format!("give `{key}` or `{file_key}`, not both"),
            );
        }
        let file = file.map(|name| self.resolver.file(&[&file_key], &name));
        file.or(text.map(|text| Content::Text(text.into())))
    }

    fn check_expectation(&mut self, case: &Case) {
        let mistakes = &mut self.resolver.mistakes;
        let built_in_oracle = matches!(
            case.settings.oracle,
            Some(crate::model::OracleSettings::Builtin { .. })
        );
        if !case.stdout.is_empty() && (built_in_oracle || case.is_random()) {
            mistakes.add(&["stdout"], format!("case `{}` is judged by its oracle or law, so its expected output would be ignored; remove it", case.name));
        }
        if let Compare::Builtin(comparison @ (Comparison::Regex | Comparison::Vpl)) =
            &case.settings.compare
        {
            for expected in case
                .stdout
                .iter()
                .filter_map(|content| case.read(content).ok())
            {
                if let Err(error) = crate::compare::check_expected(comparison, &expected) {
                    mistakes.add(&["stdout"], error);
                }
            }
        }
    }

    fn share_points(&mut self, cases: &mut [Case]) {
        for (at, points) in self.group_points.iter().enumerate() {
            let members: Vec<&mut Case> = cases
                .iter_mut()
                .filter(|case| case.group == Some(at))
                .collect();
            if members.is_empty() && !self.has_stray_case {
                self.resolver.mistakes.within(&[("group", Some(at))]);
                self.resolver.mistakes.add(
                    &["name"],
                    format!(
                        "no case belongs to this group; give one `group = \"{}\"`, or remove it",
                        self.groups[at].name
                    ),
                );
            }
            if let Some(points) = points {
                let weights: Vec<f64> = members.iter().map(|case| case.points).collect();
                for (case, share) in members.into_iter().zip(score::share(*points, &weights)) {
                    case.points = share;
                }
            }
        }
    }
}
