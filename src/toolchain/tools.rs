//! Finding compilers and interpreters: the real programs behind shims, and their versions.

use super::ToolchainError;
use super::command::fill;
use super::libraries::{Libraries, locate};
use super::python_launcher;
use crate::digest::Digest;
use crate::disk::RealPath;
use crate::model::Recipe;
use crate::{disk, os};
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io, iter};

/// What makes a version manager choose another toolchain.
const MANAGER_VARIABLES: [&str; 6] = [
    "RUSTUP_TOOLCHAIN",
    "RUSTUP_HOME",
    "PYENV_VERSION",
    "PYENV_ROOT",
    "PYTHONUSERBASE",
    "PATH",
];
const MANAGER_FILES: [&str; 3] = [".rustup/settings.toml", ".pyenv/version", ".tool-versions"];

/// The programs and libraries that one recipe uses.
#[derive(Debug, Clone)]
pub struct ResolvedTools {
    programs: Vec<(String, PathBuf)>,
    pub version: String,
    /// Changes whenever one of the programs does.
    pub identity: String,
    pub readable: Vec<PathBuf>,
    path: String,
    pub libraries: Libraries,
}

impl ResolvedTools {
    pub fn with_libraries(mut self, libraries: Libraries) -> Self {
        let is_new = |path: &&PathBuf| !self.readable.iter().any(|known| path.starts_with(known));
        let more = Vec::from_iter(libraries.readable.iter().filter(is_new).cloned());
        self.readable.extend(more);
        Self { libraries, ..self }
    }

    pub fn programs(&self) -> impl Iterator<Item = &Path> {
        self.programs.iter().map(|(_, path)| path.as_path())
    }

    /// The executable and `argv` for a command whose first word is one of these programs.
    pub fn command(&self, words: &[String]) -> Result<(PathBuf, Vec<String>), ToolchainError> {
        let name = words.first().cloned().unwrap_or_default();
        let (_, path) = self
            .programs
            .iter()
            .find(|known| known.0 == name)
            .ok_or(ToolchainError::Missing(name))?;
        // Compilers find the rest of themselves from `argv[0]`.
        let argv = [path.to_string_lossy().into_owned()]
            .into_iter()
            .chain(words[1..].iter().cloned());
        let mut argv: Vec<String> = argv.collect();
        self.libraries.add_to_command(&mut argv);
        Ok((path.clone(), argv))
    }

    pub fn environment(&self, recipe: &Recipe, folder: &str) -> Vec<(String, String)> {
        let own = recipe
            .env
            .iter()
            .map(|(name, value)| (name.clone(), fill(value, &[("{folder}", folder)])));
        let path =
            (!recipe.env.contains_key("PATH")).then(|| ("PATH".to_owned(), self.path.clone()));
        let libraries = self.libraries.env.iter().cloned();
        path.into_iter().chain(libraries).chain(own).collect()
    }
}

pub struct ToolFinder {
    /// Asking a shim or a compiler takes longer than judging a case, so the answers are kept.
    answers: PathBuf,
    reuse: bool,
}

impl ToolFinder {
    pub fn new(reuse: bool) -> io::Result<Self> {
        Ok(Self {
            answers: disk::cache_folder()?.join("tools"),
            reuse,
        })
    }

    /// The recipe's programs, and `others`, with no libraries yet.
    pub fn resolve(
        &self,
        recipe: &Recipe,
        others: &[String],
    ) -> Result<ResolvedTools, ToolchainError> {
        let runner = recipe.run.first().filter(|word| !word.starts_with('{'));
        let mut names: Vec<&String> = recipe
            .build
            .first()
            .into_iter()
            .chain(runner)
            .chain(
                recipe
                    .needs
                    .iter()
                    .filter(|name| !os::NEEDLESS_PROGRAMS.contains(&name.as_str())),
            )
            .collect();
        names.extend(
            others
                .iter()
                .filter(|name| !names.contains(name))
                .collect::<Vec<_>>(),
        );
        let environment = recipe.environment.as_ref();
        let environment = environment.map(|name| locate(recipe, "environment", name));
        let environment = environment.transpose()?;
        let mut programs: Vec<(String, PathBuf)> = Vec::new();
        for name in names {
            // `java` must be that of `javac`'s own JDK.
            let beside_first = programs
                .first()
                .filter(|_| !name.contains('/') && recipe.run.first() == Some(name))
                .map(|first| first.1.with_file_name(format!("{name}{EXE_SUFFIX}")));
            let found = match environment.as_ref().filter(|_| programs.is_empty()) {
                Some(folder) => Some(in_environment(folder, name)?),
                None => beside_first.filter(|path| is_executable(path)),
            };
            let found = found.or_else(|| self.installed(name));
            let found = found.ok_or_else(|| ToolchainError::Missing(name.clone()))?;
            programs.push((name.clone(), self.real_program(&found, name)?));
        }
        let arguments: Vec<&str> = recipe.version.iter().map(String::as_str).collect();
        let arguments = if arguments.is_empty() {
            &["--version"][..]
        } else {
            &arguments
        };
        let version = programs
            .first()
            .and_then(|(_, path)| self.ask(path, arguments, ""))
            .unwrap_or_default();
        let mut folders: Vec<String> = Vec::new();
        let own_folders = programs
            .iter()
            .filter_map(|(_, path)| path.parent()?.to_str());
        for folder in own_folders.chain(os::PROGRAM_FOLDERS) {
            if !folders.iter().any(|known| known == folder) {
                folders.push(folder.to_owned());
            }
        }
        let mut readable: Vec<PathBuf> = programs
            .iter()
            .flat_map(|(_, path)| links_from(path.clone()))
            .flat_map(|path| installation(&path))
            .collect();
        readable.extend(recipe.readable.iter().map(PathBuf::from));
        readable.dedup();
        let identity = programs
            .iter()
            .map(|(_, path)| stamp(path))
            .collect::<String>()
            + &version;
        Ok(ResolvedTools {
            programs,
            version,
            identity,
            readable,
            path: os::path_list(folders),
            libraries: Libraries::default(),
        })
    }

    fn installed(&self, name: &str) -> Option<PathBuf> {
        if !python_launcher::is_launched(name) {
            return on_path(name);
        }
        let mut launchers = os::PYTHON_LAUNCHERS.iter().filter_map(|name| on_path(name));
        launchers.find_map(|launcher| {
            python_launcher::interpreter(|question| self.ask(&launcher, question, ""))
                .filter(|path| is_executable(path))
        })
    }

    /// Past shims and links, but under its own name: `clang++` is `clang` by another name.
    fn real_program(&self, found: &Path, name: &str) -> Result<PathBuf, ToolchainError> {
        let name = disk::file_name(Path::new(name));
        let path = match manager(found) {
            Some(manager) => {
                let answer = self.ask(&manager, &["which", &name], "").map(PathBuf::from);
                answer
                    .filter(|path| is_executable(path))
                    .ok_or(ToolchainError::Missing(name.clone()))?
            }
            None => found.to_owned(),
        };
        let real = match path.real_path() {
            // The Store's programs are links of a kind that only starts them.
            Err(_) if python_launcher::is_launched(&name) => return Ok(path),
            real => real.map_err(disk::at(&path))?,
        };
        // Python knows its virtual environment only by the path that it was started by.
        let venv = path.parent().and_then(|bin| bin.real_path().ok());
        if let Some(bin) = venv.filter(|bin| bin.with_file_name("pyvenv.cfg").is_file()) {
            return Ok(bin.join(disk::file_name(&path)));
        }
        let named = links_from(path)
            .map(|link| real.with_file_name(disk::file_name(&link)))
            .find(|named| named.real_path().is_ok_and(|same| same == real));
        Ok(named.unwrap_or(real))
    }

    /// The first line that a program prints, if it succeeds. It is asked again when `state` changes.
    pub fn ask(&self, program: &Path, arguments: &[&str], state: &str) -> Option<String> {
        let home = disk::home().unwrap_or_default();
        let mut key = Digest::default();
        key.add(stamp(program)).add_value(&arguments).add(state);
        key.add_value(&MANAGER_VARIABLES.map(|name| env::var(name).ok()));
        key.add_value(&MANAGER_FILES.map(|name| stamp(&home.join(name))));
        let path = self.answers.join(key.finish());
        let with_checksum =
            |answer: &str| format!("{answer}\n{}", Digest::default().add(answer).finish());
        let kept = std::fs::read_to_string(&path).unwrap_or_default();
        let answer = kept.lines().next().unwrap_or_default();
        if self.reuse && kept == with_checksum(answer) {
            return Some(answer.to_owned());
        }
        // From `/`, so that no file in a student's folder chooses the toolchain.
        let output = Command::new(program)
            .args(arguments)
            .current_dir("/")
            .stdin(Stdio::null())
            .output()
            .ok()?;
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let answer = printed
            .lines()
            .map(str::trim)
            .find(|line| !line.is_empty() && !line.starts_with("Picked up"));
        let answer = answer.filter(|_| output.status.success())?.to_owned();
        // Without the cache it is only slower.
        let _ = disk::write(&path, with_checksum(&answer).as_bytes());
        Some(answer)
    }
}

fn in_environment(folder: &Path, name: &str) -> Result<PathBuf, ToolchainError> {
    let in_folder = |bin: &str| {
        let names = python_launcher::names_of(name).into_iter();
        Vec::from_iter(names.map(|name| folder.join(bin).join(format!("{name}{EXE_SUFFIX}"))))
    };
    let paths = os::ENVIRONMENT_PROGRAMS.map(in_folder).concat();
    match paths.iter().find(|path| is_executable(path)) {
        Some(path) => Ok(path.clone()),
        None => Err(ToolchainError::Broken(format!(
            "the course's `environment` has no program {}; make that environment again on this machine",
            paths[0].display()
        ))),
    }
}

/// A path, then what it links to, and so on. Only for one that is known to end at a file.
fn links_from(path: PathBuf) -> impl Iterator<Item = PathBuf> {
    iter::successors(Some(path), |link| {
        Some(link.parent()?.join(link.read_link().ok()?))
    })
}

/// Changes when the file is replaced.
pub fn stamp(path: &Path) -> String {
    let facts = path
        .metadata()
        .map(|file| (file.len(), file.modified().ok()));
    format!("{} {:?};", path.display(), facts.ok())
}

fn is_executable(path: &Path) -> bool {
    which::which(path).is_ok()
}

/// Relative folders on the PATH would find a student's files, and ccache needs the user's home.
pub fn on_path(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path)
        .filter(|folder| folder.is_absolute() && !folder.iter().any(|part| part == "ccache"));
    let folders = env::join_paths(folders).ok();
    which::which_in_global(name, folders).ok()?.next()
}

/// The version manager for which a program is only a stand-in.
fn manager(program: &Path) -> Option<PathBuf> {
    let rustup = program.with_file_name(format!("rustup{EXE_SUFFIX}"));
    if same_file::is_same_file(&rustup, program).unwrap_or(false) {
        return Some(rustup);
    }
    let root = program
        .parent()
        .filter(|folder| folder.ends_with("shims"))?
        .parent()?;
    let name = disk::file_name(root).trim_start_matches('.').to_owned();
    Some(root.join("bin").join(&name))
        .filter(|path| is_executable(path))
        .or_else(|| on_path(&name))
}

/// What a program needs to read of the place where it is installed.
fn installation(program: &Path) -> Vec<PathBuf> {
    let Some(bin) = program.parent().filter(|bin| !os::is_system_folder(bin)) else {
        return Vec::new();
    };
    match bin.parent().filter(|_| bin.ends_with("bin")) {
        // These hold much more than a toolchain.
        Some(root)
            if root.ends_with(".local")
                || disk::home().is_some_and(|home| home.starts_with(root)) =>
        {
            ["bin", "lib", "libexec", "include"]
                .map(|part| root.join(part))
                .into()
        }
        Some(root) => vec![root.to_owned()],
        None => vec![program.to_owned()],
    }
}
