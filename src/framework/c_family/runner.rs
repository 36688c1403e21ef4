//! Finding a framework, and compiling it with its runner once for all submissions.

use super::flags::{Flags, is_compiler_command};
use crate::course::built_in_recipes;
use crate::digest::Digest;
use crate::framework::setup::Setup;
use crate::framework::suite::Suite;
use crate::language::paths::stem;
use crate::model::{Files, Recipe};
use crate::toolchain::ToolchainError;
use crate::{disk, os, text};
use std::path::{Path, PathBuf};

/// Included before each of the instructor's files.
pub const TESTS_HEADER: &str = "judge_tests.h";
const PROTOCOL: [(&str, &str); 3] = [
    (TESTS_HEADER, include_str!("judge_tests.h")),
    ("judge_report.h", include_str!("judge_report.h")),
    ("judge_report.c", include_str!("judge_report.c")),
];
/// How the names of a course's folders of libraries start. No other folder is searched, since it
/// may hold students' uploads.
const LIBRARY_FOLDERS: &str = "lib vendor third extern deps include test-framework unity catch \
    googletest gtest";

/// Where a course may have its own copy of a framework.
pub struct Course<'a> {
    pub suite: &'a Suite,
    pub folders: &'a [PathBuf],
}

/// A file of this name: among the tests, or in the nearest of the course's folders that has one.
pub fn find_in_course(course: &Course<'_>, name: &str) -> Option<PathBuf> {
    let in_suite = course.suite.files.keys().map(PathBuf::from);
    let exercise = course.folders.first()?;
    let in_suite = in_suite
        .filter(|path| path.ends_with(name))
        .map(|path| exercise.join(path));
    let is_searched = |entry: &walkdir::DirEntry| {
        let own = entry.file_name().to_string_lossy().to_lowercase();
        let is_library = || {
            LIBRARY_FOLDERS
                .split(' ')
                .any(|start| own.starts_with(start))
        };
        let is_test_folder = || ["test", "tests"].contains(&own.as_str());
        let is_exercise = || entry.path().join("exercise.toml").exists();
        match entry.depth() {
            0 => true,
            1 => own == name || (is_library() || is_test_folder()) && !is_exercise(),
            // Unity's repository has a sample of its configuration there.
            _ => !own.starts_with('.') && own != "examples",
        }
    };
    let in_course = course.folders.iter().flat_map(|folder| {
        let walk = walkdir::WalkDir::new(folder)
            .follow_links(true)
            .max_depth(6);
        let entries = walk
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_searched);
        entries.flatten().map(walkdir::DirEntry::into_path)
    });
    in_suite
        .chain(in_course)
        .find(|path| path.ends_with(name) && path.is_file())
}

/// A folder with `include` and `lib` in it.
pub struct Installation(PathBuf);

impl Installation {
    /// The first that has this header.
    pub fn with_header(header: &str) -> Option<Self> {
        let named = ["CMAKE_PREFIX_PATH", "CONDA_PREFIX"].map(std::env::var_os);
        let named = named.iter().flatten().flat_map(std::env::split_paths);
        let mut prefixes = named
            .chain(os::LIBRARY_PREFIXES.map(PathBuf::from))
            .map(Self);
        prefixes.find(|it| it.0.is_absolute() && it.header(header).is_file())
    }

    pub fn header(&self, name: &str) -> PathBuf {
        self.0.join("include").join(name)
    }

    pub fn library(&self, name: &str) -> Option<PathBuf> {
        let by_machine = format!("lib/{}-linux-gnu", std::env::consts::ARCH);
        let folders = ["lib", "lib64", &by_machine].map(|folder| self.0.join(folder));
        let files = ["a", "so", "dylib"].map(|ending| format!("lib{name}.{ending}"));
        let mut paths = files
            .iter()
            .flat_map(|file| folders.iter().map(move |it| it.join(file)));
        paths.find(|path| path.is_file())
    }
}

/// A runner and its framework, before they are compiled.
#[derive(Default)]
pub struct Runner {
    pub files: Files,
    /// Those of the files that are named to the compiler.
    pub compiled: Vec<String>,
    /// For these files alone.
    pub own_flags: Vec<String>,
    /// For the tests too.
    pub flags: Vec<String>,
    /// Whether `memcheck` watches the framework's own code too.
    pub is_memchecked: bool,
    /// Where the framework's files were found.
    pub copied: Vec<PathBuf>,
    linked: Vec<String>,
    readable: Vec<String>,
}

impl Runner {
    pub fn new(name: &str, source: &str) -> Self {
        let files = PROTOCOL.into_iter().chain([(name, source)]);
        Self {
            files: files
                .map(|(name, text)| (name.to_owned(), text.into()))
                .collect(),
            compiled: vec![name.to_owned()],
            ..Self::default()
        }
    }

    pub fn copy(&mut self, from: &Path, name: &str) -> Result<(), ToolchainError> {
        self.files
            .insert(name.to_owned(), text::as_unix(disk::read(from)?));
        self.copied.push(from.to_owned());
        Ok(())
    }

    /// `header` tells one version of the installed framework from another.
    pub fn use_installed(
        &mut self,
        installation: &Installation,
        header: &str,
        libraries: &[PathBuf],
    ) -> Result<(), ToolchainError> {
        let shown = |path: &Path| path.to_string_lossy().into_owned();
        let mut version = Digest::default();
        version.add(disk::read(&installation.header(header))?);
        self.files.insert("version".into(), version.finish().into());
        self.linked.extend(libraries.iter().map(|path| shown(path)));
        // Naming the system's own folder would upset the order of the compiler's own headers.
        if installation.0 != Path::new(os::SYSTEM_PREFIX) {
            let include = shown(&installation.0.join("include"));
            self.flags.extend(["-isystem".to_owned(), include]);
            let folders = libraries.iter().filter_map(|path| path.parent());
            self.linked
                .extend(folders.map(|it| format!("-Wl,-rpath,{}", shown(it))));
            self.readable.push(shown(&installation.0));
        }
        Ok(())
    }

    /// The course's recipe, with this runner's flags and object files in its command.
    pub fn compile(self, setup: &Setup<'_>, language: &str) -> Result<Recipe, ToolchainError> {
        let mut recipe = setup.recipe.clone();
        if !is_compiler_command(&recipe) {
            recipe.build = built_in_recipes()
                .remove(language)
                .unwrap_or_default()
                .build;
        }
        recipe.run = vec!["{program}".to_owned()];
        recipe.readable.extend(self.readable);
        let flags = Flags::of(&recipe);
        let command = [
            vec![flags.compiler.clone()],
            ["-c", "-w", "-isystem", "."].map(String::from).into(),
            flags.for_framework(),
            self.flags.clone(),
            self.own_flags,
            match self.is_memchecked && setup.memcheck {
                true => recipe.sanitize.clone(),
                false => Vec::new(),
            },
            self.compiled.clone(),
        ];
        let folder = setup.shared_folder(&recipe, self.files, &command.concat())?;
        let folder = folder.to_string_lossy().into_owned();
        let objects = self
            .compiled
            .iter()
            .map(|path| format!("{folder}/{}.o", stem(path)));
        recipe.build.extend(["-isystem".to_owned(), folder.clone()]);
        recipe
            .build
            .extend(self.flags.into_iter().chain(objects).chain(self.linked));
        recipe.readable.push(folder);
        Ok(recipe)
    }
}
