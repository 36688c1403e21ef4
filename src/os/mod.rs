//! The little that differs between systems outside the sandbox, and that no crate does for us.

#[cfg(unix)]
mod unix;

#[cfg(unix)]
pub use unix::*;

use std::env;
use std::ffi::OsStr;

/// A list such as the PATH. A path that holds the separator cannot be in one, and is left out.
pub fn path_list(paths: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let listable = paths
        .into_iter()
        .filter(|path| env::join_paths([path]).is_ok());
    let list = env::join_paths(listable).unwrap_or_default();
    list.to_string_lossy().into_owned()
}
