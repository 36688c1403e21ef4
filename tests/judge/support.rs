//! A scratch folder to run the judge in.

use assert_cmd::Command;
use serde_json::Value;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");
pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// Leaves a test whose tools are missing, and says so. Under CI that is a failure.
macro_rules! needs {
    ($($tool:expr),+) => {
        if !$crate::support::has_tools(&[$($tool),+]) {
            return;
        }
    };
}
pub(crate) use needs;

pub fn has_tools(tools: &[&str]) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let missing = tools
        .iter()
        .find(|tool| !env::split_paths(&path).any(|folder| folder.join(tool).is_file()));
    missing.is_none_or(|tool| skip(&format!("`{tool}` is not installed")))
}

/// Always false, for `return`ing on.
pub fn skip(reason: &str) -> bool {
    use std::io::Write;
    assert!(env::var_os("CI").is_none(), "{reason}");
    // Past the harness, which hides what a passing test prints.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let notice = format!("skipped {test}: {reason}\n");
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
    false
}

/// Shared by all tests, so that each program is built once.
pub fn cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A course whose one exercise, `ex`, is this exercise.toml.
    pub fn exercise(toml: &str) -> Self {
        Self::new().with("cases/ex/exercise.toml", toml)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// A shell script as `tools/bin/NAME`, which a program under any uid can run.
    pub fn install(&self, tool: &str, script: &str) {
        let path = format!("tools/bin/{tool}");
        self.write(&path, format!("#!/bin/sh\n{script}\n"));
        for entry in ["", "tools", "tools/bin", &path] {
            fs::set_permissions(self.path(entry), fs::Permissions::from_mode(0o755)).unwrap();
        }
    }

    /// An empty file that a program under any uid can write to, without isolation.
    pub fn shared_file(&self, name: &str) -> PathBuf {
        self.write(name, "");
        for (entry, mode) in [("", 0o755), (name, 0o666)] {
            fs::set_permissions(self.path(entry), fs::Permissions::from_mode(mode)).unwrap();
        }
        self.path(name)
    }

    /// As `process`, with a cache of its own, the installed tools first on the PATH, and after
    /// these shell commands.
    pub fn process_after(&self, shell: &str, words: &str) -> std::process::Command {
        let plain = self.process(&[]);
        let mut command = std::process::Command::new("bash");
        for (name, value) in plain.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        let script = format!("PATH=$PWD/tools/bin:$PATH\n{shell}\nexec \"$0\" {words}");
        command
            .args(["-ec", &script, JUDGE])
            .current_dir(self.0.path());
        command.env("JUDGE_CACHE", self.path("cache"));
        command
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs here, in English, outside CI and with no colour.
    pub fn process(&self, args: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(JUDGE);
        command
            .args(args)
            .current_dir(self.0.path())
            .env("JUDGE_CACHE", cache())
            .env("LC_ALL", "C.UTF-8");
        for variable in [
            "CI",
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "COLUMNS",
            "CLICOLOR_FORCE",
            "NO_COLOR",
        ] {
            command.env_remove(variable);
        }
        command
    }

    pub fn judge(&self, args: &[&str]) -> Command {
        Command::from_std(self.process(args))
    }

    /// What the command prints, whatever its exit code.
    pub fn text(&self, args: &[&str]) -> String {
        String::from_utf8(self.judge(args).output().unwrap().stdout).unwrap()
    }

    pub fn json(&self, args: &[&str]) -> Value {
        let output = self
            .judge(&[&["--format", "json"], args].concat())
            .output()
            .unwrap();
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
    }

    /// Writes a program under `work/`, and gives its result on `ex`.
    pub fn check(&self, file: &str, source: impl AsRef<[u8]>) -> Value {
        let path = format!("work/{file}");
        self.write(&path, source);
        self.json(&["check", "ex", &path])["results"][0].take()
    }
}
