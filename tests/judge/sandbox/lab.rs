//! A throwaway home, course and temporary folder, and a judge that runs in them at one setting.

use crate::support::{JUDGE, REPOSITORY, skip};
use serde_json::Value;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};
use tempfile::TempDir;

/// The ordinary user that the tests become when they run as root.
const USER: u32 = 54321;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Setting {
    pub level: &'static str,
    /// Another user than the one who runs the tests.
    pub user: Option<u32>,
    pub landlock: Option<&'static str>,
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

impl Setting {
    pub fn own(level: &'static str) -> Self {
        Self {
            level,
            user: None,
            landlock: None,
        }
    }

    pub fn ordinary(level: &'static str) -> Self {
        Self {
            user: is_root().then_some(USER),
            ..Self::own(level)
        }
    }

    /// Both levels, as root and not, and `confined` under the oldest Landlock too.
    pub fn isolated() -> Vec<Self> {
        let oldest = Self {
            landlock: Some("1"),
            ..Self::ordinary("confined")
        };
        let mut all = vec![Self::own("full"), Self::ordinary("full")];
        all.retain(Self::has_namespaces);
        all.extend([Self::own("confined"), Self::ordinary("confined"), oldest]);
        all.dedup();
        all
    }

    pub fn all() -> Vec<Self> {
        [Self::isolated(), vec![Self::ordinary("none")]].concat()
    }

    /// The best level, as the user who runs the tests.
    pub fn best() -> Self {
        Self::isolated()[0]
    }

    /// Asks another program than the judge, so that a fault of the judge cannot skip its own tests.
    fn has_namespaces(&self) -> bool {
        let mut unshare = self.command("unshare");
        if self.user.is_some() || !is_root() {
            unshare.arg("--map-root-user");
        }
        unshare.args(["--pid", "--net", "--fork", "--mount-proc", "true"]);
        let allowed = unshare.stderr(Stdio::null()).status().unwrap().success();
        allowed
            || skip(&format!(
                "this machine refuses namespaces, so {self:?} is not tested"
            ))
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        if let Some(user) = self.user {
            command.uid(user).gid(user);
            command.env("PATH", "/usr/local/bin:/usr/bin:/bin");
        }
        command
    }
}

pub struct Lab {
    pub setting: Setting,
    folder: TempDir,
}

impl Lab {
    pub fn new(setting: Setting) -> Self {
        let lab = Self {
            setting,
            folder: tempfile::tempdir().unwrap(),
        };
        fs::set_permissions(lab.path(""), fs::Permissions::from_mode(0o755)).unwrap();
        for folder in ["", "home", "tmp"] {
            fs::create_dir_all(lab.path(folder)).unwrap();
            lab.give(&lab.path(folder));
        }
        fs::set_permissions(lab.path("home"), fs::Permissions::from_mode(0o700)).unwrap();
        // Another user may not be able to reach the build folder.
        if fs::hard_link(JUDGE, lab.path("judge")).is_err() {
            // Not `fs::copy`: a child of another test could inherit the file while it is open.
            let copied = Command::new("cp")
                .arg(JUDGE)
                .arg(lab.path("judge"))
                .status();
            assert!(copied.unwrap().success());
        }
        lab
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Makes a file the judging user's own.
    pub fn give(&self, path: &Path) {
        std::os::unix::fs::lchown(path, self.setting.user, self.setting.user).unwrap();
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        let made = path.ancestors().take_while(|it| *it != self.folder.path());
        made.for_each(|part| self.give(part));
        path
    }

    /// Writes the course's one exercise, `trial`.
    pub fn exercise(&self, toml: &str) {
        self.write("course/cases/trial/exercise.toml", toml);
    }

    /// Hands in a program of `tests/misbehaving`.
    pub fn submit(&self, name: &str) -> PathBuf {
        let source = Path::new(REPOSITORY).join("tests/misbehaving");
        self.write(
            &format!("submission/{name}"),
            fs::read(source.join(name)).unwrap(),
        )
    }

    pub fn judge(&self) -> Command {
        let mut judge = self.setting.command(self.path("judge"));
        if let (None, Some(home)) = (self.setting.user, env::var_os("HOME").map(PathBuf::from)) {
            for (variable, folder) in [("RUSTUP_HOME", ".rustup"), ("PYENV_ROOT", ".pyenv")] {
                judge.env(
                    variable,
                    env::var_os(variable).unwrap_or(home.join(folder).into()),
                );
            }
        }
        judge.current_dir(self.path("")).stdin(Stdio::null());
        judge
            .env("HOME", self.path("home"))
            .env("TMPDIR", self.path("tmp"));
        judge
            .env("JUDGE_CACHE", self.path("cache"))
            .env("LC_ALL", "C");
        judge.env_remove("GITHUB_ACTIONS");
        judge.envs(self.setting.landlock.map(|abi| ("JUDGE_LANDLOCK_ABI", abi)));
        judge
    }

    pub fn check_command(&self, submission: &Path) -> Command {
        let mut judge = self.judge();
        judge.args(["check", "trial"]).arg(submission);
        judge.args(["--course", "course", "--format", "json"]);
        judge.args(["--isolation", self.setting.level]);
        judge
    }

    pub fn check(&self, submission: &Path) -> Checked {
        self.result_of(&mut self.check_command(submission))
    }

    pub fn result_of(&self, judge: &mut Command) -> Checked {
        let output = judge.output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{:?}: {output:?}", self.setting));
        let result = report["results"][0].clone();
        assert_eq!(result["isolation"], self.setting.level, "{result:#}");
        Checked {
            setting: self.setting,
            result,
        }
    }

    /// A word for a case's arguments, by which `processes` finds its programs.
    pub fn marker(&self) -> String {
        format!(
            "marker{}",
            self.folder.path().file_name().unwrap().display()
        )
    }

    pub fn processes(&self) -> usize {
        let marker = self.marker();
        let all = fs::read_dir("/proc").unwrap().flatten();
        let commands = all.flat_map(|process| fs::read_to_string(process.path().join("cmdline")));
        commands.filter(|command| command.contains(&marker)).count()
    }

    /// No process, mount or temporary folder.
    pub fn is_clean(&self) -> bool {
        let mounts = fs::read_to_string("/proc/self/mounts").unwrap();
        self.processes() == 0
            && !mounts.contains(self.folder.path().to_str().unwrap())
            && fs::read_dir(self.path("tmp")).unwrap().next().is_none()
    }
}

pub struct Checked {
    setting: Setting,
    pub result: Value,
}

impl Checked {
    pub fn cases(&self) -> &[Value] {
        self.result["cases"].as_array().unwrap()
    }

    pub fn case(&self, name: &str) -> &Value {
        let found = self.cases().iter().find(|case| case["name"] == name);
        found.unwrap_or_else(|| panic!("no case {name}: {:#}", self.result))
    }

    #[track_caller]
    pub fn expect(&self, name: &str, verdict: &str, words: &str) {
        let case = self.case(name);
        let said = format!("{} {}", case["message"], case["diagnosis"]);
        let right = case["verdict"] == verdict && said.contains(words);
        assert!(
            right,
            "{:?}: expected {verdict} with {words:?}: {case:#}",
            self.setting
        );
    }
}

/// A `[[case]]` that passes its arguments, with more of its keys in `rest`.
pub fn case(name: &str, args: &[&str], rest: &str) -> String {
    format!("[[case]]\nname = {name:?}\nargs = {args:?}\n{rest}\n")
}

pub const PRINTS_OK: &str = r#"stdout = "ok\n""#;

#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(15);
    while !holds() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
