//! From the keys that apply to a case to its settings, with every name and path checked.

use super::keys::{Layer, Table};
use super::mistakes::Mistakes;
use super::recipes;
use super::toml_file::reword;
use super::unknown_name::unknown;
use super::values::{
    ContentValue, ExitValue, ExitWord, FileExpectation, LimitKeys, PromptsValue, StderrValue,
    StderrWord, WarningsValue, WarningsWord,
};
use crate::disk;
use crate::disk::RealPath;
use crate::model::{
    BuildSettings, Channel, Compare, Comparison, Content, ExpectedExit, ExpectedStderr,
    HelperProgram, Limits, OracleOptions, OracleSettings, Recipes, Settings,
};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// Says what is wrong with the name and options of a built-in oracle.
pub type OracleCheck = fn(&str, &OracleOptions) -> Result<(), String>;

pub struct Resolver<'a> {
    root: &'a Path,
    folder: &'a Path,
    check_oracle: OracleCheck,
    pub mistakes: Mistakes,
    // Cases that agree share one copy, which also lets them share a build.
    recipes: Vec<(BTreeMap<String, Table>, Arc<Recipes>)>,
    builds: Vec<Arc<BuildSettings>>,
}

impl<'a> Resolver<'a> {
    pub fn new(root: &'a Path, folder: &'a Path, check_oracle: OracleCheck) -> Self {
        Self {
            root,
            folder,
            check_oracle,
            mistakes: Mistakes::default(),
            recipes: Vec::new(),
            builds: Vec::new(),
        }
    }

    pub fn settings(&mut self, layer: Layer) -> Settings {
        let build = self.build(&layer);
        let mut compare = match &layer.compare {
            Some(keys) => keys.0.resolve(&mut self.mistakes),
            None => Compare::Builtin(Comparison::Lines),
        };
        if layer.exit.is_some() {
            super::compare_keys::keep_vpl_rule(&mut compare);
        }
        if let Compare::Checker(checker) = &compare {
            self.path(&["compare", "program"], &checker.path);
        }
        let oracle = layer.oracle.and_then(|keys| self.oracle(keys));
        let ignore_prompts = layer.prompts == Some(PromptsValue::Ignore);
        // On pipes there is no telling a prompt from an answer, so asking for them turns this off.
        let channel = layer.io.unwrap_or(if ignore_prompts || oracle.is_some() {
            Channel::Terminal
        } else {
            Channel::Pipe
        });
        let mut files = BTreeMap::new();
        for (name, value) in layer.files.unwrap_or_default() {
            files.insert(
                self.inner_path("files", &name),
                self.content(&["files", &name], value),
            );
        }
        let mut expect_files = BTreeMap::new();
        for (name, value) in layer.expect_files.unwrap_or_default() {
            let content = match value {
                FileExpectation::Given(value) => {
                    Some(self.content(&["expect_files", &name], value))
                }
                FileExpectation::Snapshot { snapshot: true } => None,
                FileExpectation::Snapshot { snapshot: false } => continue,
            };
            expect_files.insert(self.inner_path("expect_files", &name), content);
        }
        let args = layer.args.unwrap_or_default();
        if args.iter().any(|arg| arg.contains('\0')) {
            self.mistakes
                .add(&["args"], "an argument cannot hold a NUL character");
        }
        Settings {
            compare,
            limits: self.limits(layer.limits.unwrap_or_default()),
            args,
            files,
            exit: match layer.exit.unwrap_or(ExitValue::Code(0)) {
                ExitValue::Code(code) => ExpectedExit::Code(code.into()),
                ExitValue::Word(ExitWord::Nonzero) => ExpectedExit::Nonzero,
                ExitValue::Word(ExitWord::Any) => ExpectedExit::Any,
            },
            stderr: match layer.stderr {
                None | Some(StderrValue::Word(StderrWord::Any)) => ExpectedStderr::Any,
                Some(StderrValue::Word(StderrWord::Empty)) => ExpectedStderr::Empty,
                Some(StderrValue::Word(StderrWord::Nonempty)) => ExpectedStderr::Nonempty,
                Some(StderrValue::Pattern { pattern }) => ExpectedStderr::Pattern(pattern),
            },
            expect_files,
            channel,
            ignore_prompts: ignore_prompts && channel == Channel::Terminal,
            oracle,
            call: None,
            build,
            warning_penalty: match layer.warnings {
                Some(WarningsValue::Penalty { penalty }) => penalty.0,
                _ => 0.0,
            },
            hint: layer.hint,
            hidden: layer.hidden.unwrap_or(false),
        }
    }

    fn limits(&mut self, keys: LimitKeys) -> Limits {
        let usual = Limits::default();
        let cpu = keys.cpu.map_or(usual.cpu, |time| time.0);
        let limits = Limits {
            cpu,
            wall: keys
                .wall
                .map_or(2 * cpu + Duration::from_secs(3), |time| time.0),
            memory: keys.memory.map_or(usual.memory, |size| size.0),
            output: keys.output.map_or(usual.output, |size| size.0),
            stack: keys.stack.map_or(usual.stack, |size| size.0),
            disk: keys.disk.map_or(usual.disk, |size| size.0),
            processes: keys.processes.unwrap_or(usual.processes),
        };
        // Below these no program starts, and every student would take the blame.
        for (key, fits, range) in [
            ("memory", limits.memory >= 8 << 20, "8MiB or more"),
            ("stack", limits.stack >= 256 << 10, "256KiB or more"),
            (
                "processes",
                (1..=4096).contains(&limits.processes),
                "from 1 to 4096",
            ),
        ] {
            if !fits {
                self.mistakes
                    .add(&["limits", key], format!("`{key}` must be {range}"));
            }
        }
        limits
    }

    fn build(&mut self, layer: &Layer) -> Arc<BuildSettings> {
        let changes = layer.language.clone().unwrap_or_default();
        let recipes = match self.recipes.iter().find(|(seen, _)| *seen == changes) {
            Some((_, recipes)) => Arc::clone(recipes),
            None => {
                let folders = [self.folder, &self.root.join("cases"), self.root];
                let recipes = Arc::new(recipes::with_changes(
                    &changes,
                    &folders,
                    &mut self.mistakes,
                ));
                self.recipes.push((changes, Arc::clone(&recipes)));
                recipes
            }
        };
        let list = |names: &Option<Vec<String>>| names.clone().unwrap_or_default();
        let build = BuildSettings {
            recipes,
            driver: layer.driver.clone(),
            provide: list(&layer.provide),
            require: list(&layer.require),
            languages: list(&layer.languages),
            forbid: list(&layer.forbid),
            warnings_fail: layer.warnings == Some(WarningsValue::Word(WarningsWord::Fail)),
            memcheck: layer.memcheck.unwrap_or(false),
            make: layer.make.clone(),
            repairs: layer.repairs.unwrap_or(true),
            verbatim: layer.verbatim.unwrap_or(false),
            unit_tests: None,
            calls: BTreeMap::new(),
        };
        if let Some(seen) = self.builds.iter().find(|seen| ***seen == build) {
            return Arc::clone(seen);
        }
        self.check_build(&build);
        let build = Arc::new(build);
        self.builds.push(Arc::clone(&build));
        build
    }

    fn check_build(&mut self, build: &BuildSettings) {
        let known: Vec<&String> = build.recipes.keys().collect();
        for language in build.languages.iter().filter(|name| !known.contains(name)) {
            self.mistakes
                .add(&["languages"], unknown("language", language, &known));
        }
        if let Some(driver) = &build.driver {
            self.path(&["driver"], &format!("drivers/{driver}"));
        }
        for name in &build.provide {
            self.inner_path("provide", name);
            self.file(&["provide"], &format!("provided/{name}"));
        }
        for name in &build.require {
            self.inner_path("require", name);
        }
        if let Some(target) = &build.make
            && (target.starts_with('-') || target.contains('=') || !disk::stays_inside(target))
        {
            self.mistakes.add(
                &["make"],
                "`make` must name a target that is also the program's file",
            );
        }
    }

    fn oracle(&mut self, mut options: Table) -> Option<OracleSettings> {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct ProgramKeys {
            program: String,
            #[serde(default)]
            args: Vec<String>,
            time_limit: Option<super::units::Time>,
        }
        let failure = if let Some(name) = options.shift_remove("builtin") {
            let name = name.as_str().unwrap_or_default().to_owned();
            match (self.check_oracle)(&name, &options) {
                Ok(()) => return Some(OracleSettings::Builtin { name, options }),
                Err(message) => message,
            }
        } else if options.contains_key("program") {
            match serde_json::from_value::<ProgramKeys>(options.clone().into()) {
                Ok(ProgramKeys {
                    program,
                    args,
                    time_limit,
                }) => {
                    self.path(&["oracle", "program"], &program);
                    return Some(OracleSettings::Program(HelperProgram {
                        path: program,
                        args,
                        time_limit: time_limit.map(|time| time.0),
                    }));
                }
                Err(error) => error.to_string(),
            }
        } else {
            "an oracle needs `builtin` or `program`, here or at a level above".to_owned()
        };
        let key = match failure.split('`').nth(1) {
            _ if failure.starts_with("unknown variant")
                && !options
                    .values()
                    .any(|value| value.as_str() == failure.split('`').nth(1)) =>
            {
                "builtin"
            }
            named => named.unwrap_or_default(),
        };
        self.mistakes.add(&["oracle", key], reword(&failure));
        None
    }

    fn content(&mut self, keys: &[&str], value: ContentValue) -> Content {
        match value {
            ContentValue::Text(text) => Content::Text(text.into()),
            ContentValue::File { file } => self.file(keys, &file),
        }
    }

    /// A name inside a program's working folder or a submission.
    pub fn inner_path(&mut self, key: &str, name: &str) -> String {
        if !disk::stays_inside(name) || name.ends_with('/') {
            let message = format!(
                "`{name}` must name a file inside the program's folder, with no `..` and no leading `/`"
            );
            self.mistakes.add(&[key, name], message);
        }
        name.trim_start_matches("./").to_owned()
    }

    pub fn file(&mut self, keys: &[&str], name: &str) -> Content {
        let path = self.path(keys, name);
        if path.exists() && !path.is_file() {
            self.mistakes.add(keys, format!("`{name}` is not a file"));
        }
        Content::File(path)
    }

    /// A file or folder that must exist in the course, named from the exercise's folder.
    pub fn path(&mut self, keys: &[&str], name: &str) -> PathBuf {
        let path = self.folder.join(name);
        let depth = |depth: Option<usize>, part| match part {
            std::path::Component::ParentDir => depth?.checked_sub(1),
            std::path::Component::Normal(_) => Some(depth? + 1),
            std::path::Component::CurDir => depth,
            _ => None,
        };
        let climbs_out = Path::new(name).components().fold(Some(2), depth).is_none();
        let real = path.real_path();
        if climbs_out || real.as_ref().is_ok_and(|real| !real.starts_with(self.root)) {
            self.mistakes.add(
                keys,
                format!("`{name}` leads out of the course; copy it into the exercise's folder"),
            );
        } else if let Err(error) = real {
            let folder = self
                .folder
                .strip_prefix(self.root)
                .unwrap_or(self.folder)
                .display();
            self.mistakes
                .add(keys, format!("cannot find `{name}` in {folder}: {error}"));
        }
        path
    }
}
