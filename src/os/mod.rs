//! The little that differs between systems outside the sandbox, and that no crate does for us.
//!
//! `windows.rs` has the items of `unix.rs`, where they are described.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

use std::env;
use std::ffi::OsStr;
use std::path::MAIN_SEPARATOR;

/// A path as names, digests and reports hold it on every system: with `/` between its parts.
pub fn slashed(path: impl AsRef<OsStr>) -> String {
    path.as_ref().to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// A list such as the PATH. A path that holds the separator cannot be in one, and is left out.
pub fn path_list(paths: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let listable = paths
        .into_iter()
        .filter(|path| env::join_paths([path]).is_ok());
    let list = env::join_paths(listable).unwrap_or_default();
    list.to_string_lossy().into_owned()
}
