//! What to run, and what came of it.

use crate::model::{Channel, Files, Limits, Usage};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Debug, Clone)]
pub struct Job<'a> {
    /// Absolute, as the program sees it.
    pub executable: PathBuf,
    /// The program's own name, then its arguments.
    pub argv: Vec<String>,
    /// `LANG`, `TZ`, `HOME` and `TMPDIR` are added unless they are here.
    pub env: Vec<(String, String)>,
    /// Readable, at the path that `Sandbox::program_folder` gives.
    pub program_folder: Option<&'a Path>,
    /// More files or folders to read, at their own paths. Missing ones are skipped.
    pub toolchain: &'a [PathBuf],
    /// Written to the empty working folder. A name that ends in `/` is a folder.
    pub files: &'a Files,
    pub collect: Collect,
    pub limits: Limits,
    pub channel: Channel,
}

/// Which regular files to bring back from the working folder, under their paths in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Collect {
    Nothing,
    Named(Vec<String>),
    /// All that a folder holds; `""` is the working folder itself.
    Under(String),
}

#[derive(Debug, Clone)]
pub struct Outcome {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub files: Files,
    /// The `Collect::Named` paths that are not regular files, or that lead through a link.
    pub irregular: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// Ended by the system, with a number that `signal_name` knows.
    Signalled(i32),
    CpuLimit,
    WallLimit,
    MemoryLimit,
    StdoutLimit,
    StderrLimit,
    DiskLimit,
    ProcessLimit,
    /// By `Running::stop`.
    Stopped,
}
