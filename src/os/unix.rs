//! Linux and macOS.

use rustix::termios::{self, LocalModes, OptionalActions};
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

pub use std::os::unix::fs::symlink;

/// On every program's PATH.
pub const PROGRAM_FOLDERS: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// What `{program}` is called.
pub const BUILT_PROGRAM: &str = "program";
/// Where a virtual or conda environment has its programs.
pub const ENVIRONMENT_PROGRAMS: [&str; 1] = ["bin"];
/// Reads nothing, prints nothing and succeeds. It is in one of `PROGRAM_FOLDERS`.
pub const IDLE_COMMAND: [&str; 1] = ["true"];
/// Where there is no `python3` to trust, the programs that are asked for the interpreter.
pub const PYTHON_LAUNCHERS: &[&str] = &[];
/// What a recipe's `needs` may name, and this system does without.
pub const NEEDLESS_PROGRAMS: &[&str] = &[];
/// Whether programs have `fork`, signals and terminals, and streams that change no byte.
pub const IS_POSIX: bool = true;
/// Whether there can be a level of isolation above `none`.
pub const CAN_ISOLATE: bool = cfg!(target_os = "linux");
pub const NO_SANITIZERS_MESSAGE: &str = "doctor-no-sanitizers";
/// Keeps ld from reading the libraries that the sanitizers' own use, which is half of its time.
pub const QUICK_SANITIZER_LINK: &[&str] = match cfg!(target_os = "linux") {
    true => &["-Wl,--allow-shlib-undefined"],
    false => &[],
};

/// The folder with the `include` and `lib` that compilers search unasked.
pub const SYSTEM_PREFIX: &str = "/usr";
/// Where package managers put libraries for C and C++.
pub const LIBRARY_PREFIXES: [&str; 4] =
    ["/usr/local", SYSTEM_PREFIX, "/opt/homebrew", "/opt/local"];
/// Where systems' packages put Java's libraries.
pub const JAR_FOLDERS: [&str; 2] = ["/usr/local/share/java", "/usr/share/java"];

/// For all users, since under root programs run as another.
const EXECUTABLE: u32 = 0o755;

/// Whether a folder of programs belongs to the system, which every program may read.
pub fn is_system_folder(folder: &Path) -> bool {
    folder.starts_with("/usr") || folder == Path::new("/bin")
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(EXECUTABLE))
}

pub fn is_executable_by_all(path: &Path) -> bool {
    (path.metadata()).is_ok_and(|file| file.permissions().mode() & EXECUTABLE == EXECUTABLE)
}

/// A temporary file that will be kept, so it gets a new file's usual rights and is not private.
pub fn draft_file(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    draft(0o666).tempfile_in(folder)
}

/// As `draft_file`.
pub fn draft_folder(folder: &Path) -> io::Result<tempfile::TempDir> {
    draft(0o777).tempdir_in(folder)
}

fn draft(mode: u32) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder
        .prefix(".judge-")
        .permissions(Permissions::from_mode(mode));
    builder
}

/// Fails if the system forbids one of the names in a path.
pub fn check_names(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// Undoes what the system's text mode does to the ends of the lines that a program writes.
pub fn to_line_feeds(_bytes: &mut Vec<u8>) {}

/// A word of a command that the user can paste.
pub fn shell_word(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

/// While `read` runs, stdin gives each key at once and unseen. Ctrl-C comes as a key too, so that the
/// terminal is always restored. The `console` crate reads no keys when the output is redirected.
pub fn with_raw_keyboard<T>(read: impl FnOnce() -> T) -> io::Result<T> {
    let stdin = io::stdin();
    let usual = termios::tcgetattr(&stdin)?;
    let mut raw = usual.clone();
    raw.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
    termios::tcsetattr(&stdin, OptionalActions::Now, &raw)?;
    let value = read();
    termios::tcsetattr(&stdin, OptionalActions::Now, &usual)?;
    Ok(value)
}
