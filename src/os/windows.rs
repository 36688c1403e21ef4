//! Windows.

use std::io;
use std::path::{Component, Path};
use winapi_util::console;
use windows_sys::Win32::System::Console::{
    ENABLE_ECHO_INPUT, ENABLE_LINE_INPUT, ENABLE_PROCESSED_INPUT,
};

/// Windows needs Developer Mode for links, and says so in its error.
pub use std::os::windows::fs::symlink_file as symlink;

pub const PROGRAM_FOLDERS: [&str; 2] = [r"C:\Windows\System32", r"C:\Windows"];
pub const BUILT_PROGRAM: &str = "program.exe";
pub const ENVIRONMENT_PROGRAMS: [&str; 2] = ["Scripts", ""];
pub const IDLE_COMMAND: [&str; 3] = ["cmd", "/dc", "exit"];
/// `python3` is often only the Store's advertisement, and python.org's installer puts just `py` on the PATH.
pub const PYTHON_LAUNCHERS: &[&str] = &["python", "python3", "py"];
/// rustc finds its own linker.
pub const NEEDLESS_PROGRAMS: &[&str] = &["cc"];
pub const IS_POSIX: bool = false;
pub const CAN_ISOLATE: bool = false;
pub const NO_SANITIZERS_MESSAGE: &str = "doctor-no-sanitizers-in-mingw";
pub const QUICK_SANITIZER_LINK: &[&str] = &[];

/// MSYS2's.
pub const SYSTEM_PREFIX: &str = r"C:\msys64\ucrt64";
pub const LIBRARY_PREFIXES: [&str; 1] = [SYSTEM_PREFIX];
pub const JAR_FOLDERS: [&str; 0] = [];

/// Each names a device, in any folder and with any ending.
const RESERVED_NAMES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];

pub fn is_system_folder(_folder: &Path) -> bool {
    false
}

/// Files have no such right here.
pub fn make_executable(_path: &Path) -> io::Result<()> {
    Ok(())
}

pub fn is_executable_by_all(path: &Path) -> bool {
    path.is_file()
}

pub fn draft_file(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::NamedTempFile::with_prefix_in(".judge-", folder)
}

pub fn draft_folder(folder: &Path) -> io::Result<tempfile::TempDir> {
    tempfile::TempDir::with_prefix_in(".judge-", folder)
}

pub fn check_names(path: &Path) -> io::Result<()> {
    let mut names = path.components().filter_map(|part| match part {
        Component::Normal(name) => name.to_str(),
        _ => None,
    });
    match names.find(|name| !is_allowed(name)) {
        Some(name) => Err(io::Error::new(
            io::ErrorKind::InvalidFilename,
            format!("Windows does not allow a file or folder called `{name}`; rename it"),
        )),
        None => Ok(()),
    }
}

fn is_allowed(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    let stem = stem.trim_end().to_ascii_uppercase();
    let is_port = matches!(
        stem.as_bytes(),
        [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']
    );
    !(is_port
        || RESERVED_NAMES.contains(&stem.as_str())
        || name.ends_with(['.', ' '])
        || name.contains(|letter| letter < ' ' || r#"<>:"|?*"#.contains(letter)))
}

pub fn to_line_feeds(bytes: &mut Vec<u8>) {
    let mut next = bytes.clone().into_iter().skip(1);
    bytes.retain(|&byte| (byte, next.next()) != (b'\r', Some(b'\n')));
}

/// In the double quotes that both cmd and PowerShell take.
pub fn shell_word(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || r"-_./\:+".contains(letter);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.to_owned(),
        false => format!("\"{}\"", word.replace('"', "\"\"")),
    }
}

pub fn with_raw_keyboard<T>(read: impl FnOnce() -> T) -> io::Result<T> {
    let usual = console::mode(io::stdin())?;
    let raw = usual & !(ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT | ENABLE_PROCESSED_INPUT);
    console::set_mode(io::stdin(), raw)?;
    let value = read();
    console::set_mode(io::stdin(), usual)?;
    Ok(value)
}
